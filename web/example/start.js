// Runs the example table from its TypeScript sources, with no build step.
import { register } from "tsx/esm/api";

register();
await import("./server/main.ts");
