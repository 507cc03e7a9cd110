import fs from "node:fs";
import path from "node:path";
import { afterAll, beforeAll, inject, onTestFinished } from "vitest";
import type { Editor } from "./editor.mjs";
import { launchHost } from "./launch.mjs";

/** By their names from the project's folder, or from `~`. `{project}` stands for Claude Code's name for the project. */
type Files = Record<string, string | Buffer>;

interface Options {
  open?: string | null;
  settings?: Record<string, unknown>;
}

/**
 * Starts a host for the tests of a file or a `describe`. With the function that it gives, each test opens a window of its
 * own, which is closed when the test ends. A failure leaves a screenshot in test-results/.
 */
export function useEditors({ trusted = true } = {}): (files: Files, options?: Options) => Promise<Editor> {
  let host;
  beforeAll(async () => {
    host = await launchHost(inject("extensions"), { trusted });
  });
  afterAll(() => host?.stop());

  return async (files, options = {}) => {
    const editor = await host.openEditor({ prepare: (folders) => writeAll(files, folders), ...options });
    onTestFinished(async ({ task }) => {
      try {
        if (task.result?.state !== "fail") return;
        await editor.page.screenshot({ path: `test-results/${task.name.replace(/\W+/g, "-")}.png` });
        console.log("The extension's messages:", await editor.messages());
      } finally {
        await editor.close();
      }
    });
    if (options.open === undefined) await editor.untilWatching();
    return editor;
  };
}

function writeAll(files: Files, { root, home }: { root: string; home: string }): void {
  for (const [name, content] of Object.entries(files)) {
    const spelled = name.replace("{project}", root.replace(/[^a-zA-Z0-9]/g, "-"));
    const file = spelled.startsWith("~/") ? path.join(home, spelled.slice(2)) : path.join(root, spelled);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    fs.writeFileSync(file, content);
  }
}
