import { existsSync } from "node:fs";
import { mkdir, readFile, rm, rmdir, writeFile } from "node:fs/promises";
import { dirname } from "node:path";
import { URI } from "vscode-uri";
import type { Disk } from "./editor";

const BYTE_ORDER_MARK = "\ufeff";

const pathOf = (uri: string): string => URI.parse(uri).fsPath;

/** Files are not created or deleted through the editor, since its undo would then delete them unasked. */
export const disk: Disk = {
  async read(uri) {
    return existsSync(pathOf(uri)) ? new TextDecoder().decode(await readFile(pathOf(uri))) : undefined;
  },

  async create(uri, text) {
    const newFolder = await mkdir(dirname(pathOf(uri)), { recursive: true });
    await writeFile(pathOf(uri), text, { flag: "wx", flush: true });
    return newFolder;
  },

  async overwrite(uri, text) {
    const hasMark = (await readFile(pathOf(uri), "utf8")).startsWith(BYTE_ORDER_MARK);
    await writeFile(pathOf(uri), hasMark ? BYTE_ORDER_MARK + text : text, { flush: true });
  },

  async delete(uri, newFolder) {
    await rm(pathOf(uri));
    if (newFolder === undefined) return;
    for (let folder = dirname(pathOf(uri)); folder.startsWith(newFolder); folder = dirname(folder))
      await Promise.allSettled([rmdir(folder)]);
  },
};
