import { basename, dirname, foldersDownTo, join, relative, resolve, rootOf } from "../../server/src/base/paths";
import { decode } from "../../server/src/workspace/encoding";
import { foldPath, type Platform } from "../../server/src/workspace/platform";
import { listByWalking } from "../../server/src/workspace/walk-listing";
import {
  MAX_FILE_BYTES,
  MAX_LINK_HOPS,
  type FileKind,
  type ProjectListing,
  type ReadResult,
  type Workspace,
} from "../../server/src/workspace/workspace";

export type MemoryNode = string | Buffer | { readonly link: string } | { readonly folder: true };

/** A file system in memory. Like the real ones, it ignores letter case on Windows and macOS. */
export class MemoryWorkspace implements Workspace {
  readonly sources = { read: (path: string) => this.read(path) };
  private readonly nodes = new Map<string, { path: string; node: MemoryNode; children: string[] }>();

  constructor(
    readonly platform: Platform,
    tree: Readonly<Record<string, MemoryNode>>,
    /** Absolute paths of the files that git tracks. */
    private readonly tracked: readonly string[] = [],
  ) {
    for (const [path, node] of Object.entries(tree)) {
      for (const folder of foldersDownTo(dirname(path))) this.add(folder, { folder: true });
      this.add(path, node);
    }
  }

  kindOf(path: string): FileKind | undefined {
    const node = this.follow(path)?.node;
    return node === undefined ? undefined : isFile(node) ? "file" : "folder";
  }

  read(path: string): ReadResult {
    const node = this.follow(path)?.node;
    if (node === undefined) return { problem: "missing" };
    if (!isFile(node)) return { problem: "not-a-file" };
    const bytes = Buffer.from(node);
    return bytes.length > MAX_FILE_BYTES ? { problem: "too-large" } : decode(bytes);
  }

  list(folder: string): readonly string[] {
    return this.follow(folder)?.children.toSorted() ?? [];
  }

  realPath(path: string): string | undefined {
    return this.follow(path)?.path;
  }

  readLink(path: string): string | undefined {
    const folder = this.realPath(dirname(path));
    return folder && linkOf(this.nodes.get(this.key(join(folder, basename(path))))?.node);
  }

  canSee(): boolean {
    return true;
  }

  listProject(root: string): Promise<ProjectListing> {
    const listing = listByWalking(this, root, (folder) =>
      this.list(folder).map((name) => {
        const path = join(folder, name);
        return { name, isFolder: this.kindOf(path) === "folder" && this.readLink(path) === undefined };
      }),
    );
    if (!this.kindOf(join(root, ".git"))) return Promise.resolve(listing);
    const tracked = new Set(this.tracked.map((path) => relative(root, path)));
    const files = [...new Set([...listing.files, ...tracked])];
    return Promise.resolve({ ...listing, files, isTracked: (file) => tracked.has(file) });
  }

  private add(path: string, node: MemoryNode): void {
    if (this.nodes.has(this.key(path))) return;
    this.nodes.set(this.key(path), { path, node, children: [] });
    if (dirname(path) !== path) this.nodes.get(this.key(dirname(path)))?.children.push(basename(path));
  }

  private follow(path: string, hops = 0): { path: string; node: MemoryNode; children: string[] } | undefined {
    let current = this.nodes.get(this.key(rootOf(path)));
    for (const name of path.slice(rootOf(path).length).split("/").filter(Boolean)) {
      if (!current) return undefined;
      const folder = current.path;
      current = this.nodes.get(this.key(join(folder, name)));
      const link = linkOf(current?.node);
      if (link !== undefined) current = hops < MAX_LINK_HOPS ? this.follow(resolve(folder, link), hops + 1) : undefined;
    }
    return current;
  }

  private key(path: string): string {
    return foldPath(this.platform.os, path);
  }
}

const isFile = (node: MemoryNode): node is string | Buffer => typeof node === "string" || Buffer.isBuffer(node);

const linkOf = (node: MemoryNode | undefined): string | undefined =>
  node !== undefined && !isFile(node) && "link" in node ? node.link : undefined;
