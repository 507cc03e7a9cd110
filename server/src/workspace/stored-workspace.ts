import { createHash } from "node:crypto";
import { addTo, unique } from "../base/collections";
import { withLineBreaks } from "../base/line-index";
import { memoize } from "../base/memo";
import { basename, dirname, isInside, join, relative, resolve } from "../base/paths";
import { decode, encode } from "./encoding";
import { gitBlob } from "./git";
import type { Platform } from "./platform";
import type { Revision, StoredFile } from "./revision";
import {
  MAX_FILE_BYTES,
  MAX_LINK_HOPS,
  type FileKind,
  type FileText,
  type ProjectListing,
  type ReadResult,
  type Sources,
  type Workspace,
} from "./workspace";

/**
 * A project as it was at a commit, with nothing checked out. What git does not track, such as ignored files and all that
 * lies outside, is as it is today, so that it makes no difference between the two.
 */
export class RevisionWorkspace implements Workspace {
  readonly platform: Platform;
  readonly sources: Sources;
  /** By folder, the names in it then. */
  private readonly children = new Map<string, string[]>();
  /** The files that have come since, and their folders. */
  private readonly added = new Set<string>();

  constructor(
    private readonly today: Workspace,
    private readonly root: string,
    private readonly listing: ProjectListing,
    private readonly revision: Revision,
  ) {
    const { git } = today.sources;
    this.platform = today.platform;
    this.sources = {
      read: (path) => this.readWith(today.sources, path),
      git:
        git &&
        ((folder, args, input) =>
          git(
            folder,
            args.map((word) => (word === "HEAD" ? revision.commit : word)),
            input,
          )),
    };
    for (const file of revision.blobs.keys()) {
      for (let [path, isNew] = [join(root, file), true]; isNew && path !== root; path = dirname(path)) {
        isNew = !this.children.has(dirname(path));
        addTo(this.children, dirname(path), basename(path));
      }
    }
    for (const file of listing.files.filter((name) => !revision.blobs.has(name) && !listing.ignored.includes(name)))
      for (let path = join(root, file); path !== root && !this.children.has(path); path = dirname(path))
        this.added.add(path);
  }

  kindOf(path: string): FileKind | undefined {
    const real = this.locate(path);
    if (real === undefined || this.children.has(real)) return real === undefined ? undefined : "folder";
    return this.storedAt(real)?.kind === "file" ? "file" : this.today.kindOf(real);
  }

  readonly read = (path: string): ReadResult => this.readReal(this.locate(path));

  list(folder: string): readonly string[] {
    const real = this.locate(folder);
    if (real === undefined) return [];
    const untouched = this.today.list(real).filter((name) => !this.added.has(join(real, name)));
    return unique([...(this.children.get(real) ?? []), ...untouched]).sort();
  }

  realPath(path: string): string | undefined {
    return this.kindOf(path) && this.locate(path);
  }

  readLink(path: string): string | undefined {
    const folder = this.locate(dirname(path));
    return folder === undefined ? undefined : this.linkAt(join(folder, basename(path)));
  }

  canSee(path: string): boolean {
    return this.today.canSee(path);
  }

  listProject(): Promise<ProjectListing> {
    const { blobs } = this.revision;
    const ignored = this.listing.ignored.filter((file) => !blobs.has(file));
    return Promise.resolve({
      ...this.listing,
      files: [...blobs.keys(), ...ignored],
      ignored,
      isTracked: (file) => blobs.has(file),
    });
  }

  private readonly readReal = memoize((real: string | undefined): ReadResult => {
    if (real === undefined) return { problem: "missing" };
    return this.children.has(real) ? { problem: "not-a-file" } : this.readWith(this.today, real);
  });

  /** Most files have not changed, and their hash shows that without starting git. */
  private readWith(reader: Pick<Sources, "read">, path: string): ReadResult {
    const [stored, current] = [this.storedAt(path), reader.read(path)];
    if (stored?.kind !== "file" || ("text" in current && isStoredAs(current, stored.id))) return current;
    const bytes = gitBlob(this.root, stored.id);
    if (!bytes) return { problem: "unreadable" };
    return bytes.length > MAX_FILE_BYTES ? { problem: "too-large" } : decode(bytes);
  }

  private storedAt(real: string): StoredFile | undefined {
    return isInside(this.root, real) ? this.revision.blobs.get(relative(this.root, real)) : undefined;
  }

  private readonly linkAt = memoize((real: string): string | undefined => {
    const stored = this.storedAt(real);
    if (stored) return stored.kind === "link" ? gitBlob(this.root, stored.id)?.toString() : undefined;
    return this.children.has(real) || this.added.has(real) ? undefined : this.today.readLink(real);
  });

  private readonly locate = memoize((path: string): string | undefined => this.follow(path, MAX_LINK_HOPS));

  /** With the links of that time resolved. Undefined for what came later. */
  private follow(path: string, hops: number): string | undefined {
    if (dirname(path) === path) return path;
    const folder = hops === MAX_LINK_HOPS ? this.locate(dirname(path)) : this.follow(dirname(path), hops);
    const real = folder === undefined ? undefined : join(folder, basename(path));
    if (folder === undefined || real === undefined || this.added.has(real)) return undefined;
    const link = this.linkAt(real);
    return link === undefined ? real : hops > 0 ? this.follow(resolve(folder, link), hops - 1) : undefined;
  }
}

/** On Windows git checks a file out with other line breaks than it stores. */
function isStoredAs(file: FileText, id: string): boolean {
  return unique([file.text, withLineBreaks(file.text, "\n")]).some((text) => {
    const bytes = encode({ ...file, text });
    const hash = createHash(id.length === 40 ? "sha1" : "sha256").update(`blob ${bytes.length}\0`);
    return hash.update(bytes).digest("hex") === id;
  });
}
