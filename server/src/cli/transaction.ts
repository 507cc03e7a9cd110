import fs from "node:fs";
import { errorCode } from "../base/errors";
import { basename, dirname, foldersDownTo, join } from "../base/paths";
import { Refused } from "../edits/plan";

/** Changes to the disk that can be taken back. */
export class Transaction {
  private readonly undoSteps: (() => void)[] = [];
  private readonly deleted: string[] = [];

  /** Writes a file's next content beside it, since a rename is atomic only within one file system. Gives its path. */
  draft(path: string, bytes: Buffer): string {
    this.makeFolder(dirname(path));
    const draft = temporaryBeside(path);
    const stats = fs.statSync(path, { throwIfNoEntry: false });
    this.undoSteps.push(() => removeIfThere(draft));
    fs.writeFileSync(draft, bytes, { flag: "wx", flush: true, mode: stats?.mode });
    return draft;
  }

  create(path: string, draft: string): void {
    try {
      // Unlike a rename, a link fails if the name has been taken meanwhile. Not every file system has them.
      fs.linkSync(draft, path);
    } catch (error) {
      if (errorCode(error) === "EEXIST") throw error;
      fs.renameSync(draft, path);
    }
    this.undoSteps.push(() => fs.unlinkSync(path));
    removeIfThere(draft);
  }

  /** Atomic, unless a new file could not pass for the old one: that would split a hard link, or change the owner. */
  replace(path: string, draft: string): void {
    const [old, stats] = [fs.readFileSync(path), fs.statSync(path)];
    const undo = () => overwrite(path, old);
    if (stats.nlink === 1 && copyPermissions(stats, draft)) {
      fs.renameSync(draft, path);
      this.undoSteps.push(undo);
    } else {
      // This can fail halfway. The draft stays until it is through, so that a whole text is on the disk.
      this.undoSteps.push(undo);
      overwrite(path, fs.readFileSync(draft));
      fs.unlinkSync(draft);
    }
  }

  rename(path: string, newPath: string): void {
    this.makeFolder(dirname(newPath));
    this.move(path, newPath);
    if (isSpeltSo(newPath)) return;
    // Wine takes a change of letter case for a rename of a file to itself: it does nothing, and reports success.
    const interim = `${path}.${crypto.randomUUID().slice(0, 8)}`;
    this.move(path, interim);
    this.move(interim, newPath);
    if (!isSpeltSo(newPath)) throw new Refused(`The file system does not keep the name ${newPath}.`);
  }

  delete(path: string): void {
    const aside = temporaryBeside(path);
    this.move(path, aside);
    this.deleted.push(aside);
  }

  commit(): void {
    for (const path of this.deleted) fs.unlinkSync(path);
  }

  /** Stops at a step that fails, so that moved text leaves its destination only once it is back in its source. */
  rollBack(): void {
    for (const undo of this.undoSteps.toReversed()) undo();
  }

  private move(path: string, newPath: string): void {
    fs.renameSync(path, newPath);
    this.undoSteps.push(() => fs.renameSync(newPath, path));
  }

  private makeFolder(folder: string): void {
    for (const missing of foldersDownTo(folder).filter((path) => !fs.existsSync(path))) {
      fs.mkdirSync(missing);
      this.undoSteps.push(() => fs.rmdirSync(missing));
    }
  }
}

const temporaryBeside = (path: string): string => join(dirname(path), `.rulelens-${crypto.randomUUID()}.tmp`);

function removeIfThere(path: string): void {
  if (fs.existsSync(path)) fs.unlinkSync(path);
}

/** macOS may store accents in another form than it was given. */
const isSpeltSo = (path: string): boolean =>
  fs.readdirSync(dirname(path)).some((name) => name.normalize() === basename(path).normalize());

/** False if the owner cannot be copied, as when a user edits another's file. */
function copyPermissions({ uid, gid, mode }: fs.Stats, path: string): boolean {
  try {
    fs.chownSync(path, uid, gid);
  } catch {
    return false;
  }
  fs.chmodSync(path, mode);
  return true;
}

/** Cuts the file only afterwards, so that it is never empty, and its old text needs no new room. */
function overwrite(path: string, bytes: Buffer): void {
  fs.writeFileSync(path, bytes, { flag: "r+", flush: true });
  fs.truncateSync(path, bytes.length);
}
