import fs from "node:fs";
import path from "node:path";
import { afterAll, afterEach, beforeAll, inject } from "vitest";
import type { Editor } from "./editor.mjs";
import { launchEditor } from "./launch.mjs";

interface Options {
  /** By their names from the project's folder, or from `~`. `{project}` stands for Claude Code's name for the project. */
  files: Record<string, string | Buffer>;
  open?: string | null;
  trusted?: boolean;
  settings?: Record<string, unknown>;
}

/** Opens one window for the tests of a file or a `describe`. A failure leaves a screenshot in test-results/. */
export function useEditor({ files, ...options }: Options, onReady: (editor: Editor) => void): void {
  let editor: Editor | undefined;

  function prepare({ root, home }: { root: string; home: string }) {
    for (const [name, content] of Object.entries(files)) {
      const spelled = name.replace("{project}", root.replace(/[^a-zA-Z0-9]/g, "-"));
      const file = spelled.startsWith("~/") ? path.join(home, spelled.slice(2)) : path.join(root, spelled);
      fs.mkdirSync(path.dirname(file), { recursive: true });
      fs.writeFileSync(file, content);
    }
  }

  beforeAll(async () => {
    editor = await launchEditor(inject("extensions"), { prepare, ...options });
    if (options.open === undefined) await editor.untilWatching();
    onReady(editor);
  });
  afterEach(async ({ task }) => {
    if (task.result?.state === "fail")
      await editor?.page.screenshot({ path: `test-results/${task.name.replace(/\W+/g, "-")}.png` });
    await editor?.page.keyboard.press("Escape");
    await editor?.run("notifications.clearAll");
    await editor?.run("notifications.hideList");
  });
  afterAll(() => editor?.close());
}

export const lines = (...text: string[]): string => `${text.join("\n")}\n`;

export const scopedRule = (glob: string, text: string): string =>
  lines("---", "paths:", `  - "${glob}"`, "---", "", text);
