/** The little that each way of driving a browser must do. Everything else is built on it, in tab.ts. */

export const PHONE = { width: 360, height: 740 };

/** The keys that have a name, with the code that WebDriver gives each. */
export const KEYS = {
  Backspace: "\uE003",
  Tab: "\uE004",
  Enter: "\uE006",
  Shift: "\uE008",
  Control: "\uE009",
  Escape: "\uE00C",
  Space: "\uE00D",
  End: "\uE010",
  Home: "\uE011",
  ArrowLeft: "\uE012",
  ArrowUp: "\uE013",
  ArrowRight: "\uE014",
  ArrowDown: "\uE015",
};

export interface TabDriver {
  goto(url: string): Promise<void>;
  reload(): Promise<void>;
  /** Runs an expression whose value is a string, or a promise of one, whatever the page's policy says. */
  run(expression: string): Promise<string>;
  click(x: number, y: number, count: number): Promise<void>;
  /** Holds the keys down in order, and then lets them go. */
  press(keys: string[]): Promise<void>;
  type(text: string): Promise<void>;
  setFiles(selector: string, paths: string[]): Promise<void>;
  screenshot(): Promise<Uint8Array>;
  close(): Promise<void>;
}

export interface BrowserDriver {
  version: string;
  newTab(): Promise<TabDriver>;
  close(): Promise<void>;
}
