/** The page and its worker run this one script, so that the file holds the verifier only once. */
import { start } from "./app";
import { serve } from "./worker";

if (typeof document === "undefined") serve();
else start();
