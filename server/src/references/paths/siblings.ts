/** What the paths beside a missing one say about it: a list of real files holds no made-up name. */
import { lazy } from "../../base/memo";
import { extname } from "../../base/paths";
import { statementAt } from "../../prose/surroundings";
import type { Document } from "../../syntax/document";
import type { Mention } from "../../syntax/mentions";

const MAX_LOOKBACK = 400;

interface MissingMention {
  readonly mention: Mention;
  readonly kind: "file" | "folder" | "unknown";
  readonly hasParent: boolean;
}

interface Tally {
  readonly found: Set<string>;
  readonly missing: Set<string>;
}

export class Siblings {
  constructor(
    private readonly document: Document,
    private readonly found: ReadonlySet<Mention>,
    private readonly missing: readonly MissingMention[],
  ) {}

  /** Whether most of the names like it beside it exist. A folder's name often exists by chance, so it takes more. */
  mostlyExist({ mention, kind }: MissingMention): boolean {
    const { found, missing } = this.tally(this.seriesOf(mention));
    return kind === "folder" ? found.size >= Math.max(3, 2 * missing.size) : found.size >= Math.max(2, missing.size);
  }

  /** Whether it is the only one that is missing from a list or a column of names like it. */
  isOnlyMissing({ mention }: MissingMention): boolean {
    const series = this.seriesOf(mention);
    const { found, missing } = this.tally(series);
    return !series.startsWith("sentence") && found.size > 0 && missing.size === 1;
  }

  /** Whether its section is mostly about some other tree. */
  isSectionMostlyMissing({ mention }: MissingMention): boolean {
    const { found, missing } = this.tally(this.sectionOf(mention));
    return missing.size >= 3 && missing.size > found.size;
  }

  /** Whether so many of the document's paths are missing that it seems to be about some other tree. */
  isDocumentMostlyMissing(): boolean {
    const { found, missing } = this.tally("document");
    return missing.size >= 3 && 2 * missing.size > found.size;
  }

  /** Whether nearly all that the document names exists. */
  isDocumentReliable(): boolean {
    const { found, missing } = this.tally("document");
    return found.size >= 4 * missing.size;
  }

  private tally(group: string): Tally {
    return this.tallies().get(group) ?? { found: new Set(), missing: new Set() };
  }

  private readonly tallies = lazy(() => {
    const tallies = new Map<string, Tally>();
    const count = (group: string, side: keyof Tally, { path }: Mention) => {
      const tally = tallies.get(group) ?? { found: new Set(), missing: new Set() };
      tallies.set(group, tally);
      tally[side].add(path);
    };
    for (const mention of this.found) {
      count(this.seriesOf(mention), "found", mention);
      count(this.sectionOf(mention), "found", mention);
      count("document", "found", mention);
    }
    for (const { mention, kind, hasParent } of this.missing) {
      // Most words with a slash are no paths, but those in a folder that exists may be.
      if (kind === "unknown" && hasParent) count(this.sectionOf(mention), "missing", mention);
      if (kind === "unknown") continue;
      count(this.seriesOf(mention), "missing", mention);
      count("document", "missing", mention);
      if (!hasParent) count(this.sectionOf(mention), "missing", mention);
    }
    return tallies;
  });

  /** Names are alike if they have the same extension, or are all folders. */
  private seriesOf(mention: Mention): string {
    const { path } = mention;
    return `${this.positionOf(mention)} ${path.endsWith("/") ? "/" : extname(path).replace(/x$/, "")}`;
  }

  /** Names stand side by side in a sentence, in a column of a table, or at the same place in the items of a list. */
  private positionOf({ block, holder }: Mention): string {
    const statement = statementAt(this.document, holder, block);
    const start = statement?.start ?? block.start;
    const before = this.document.text.slice(Math.max(start, holder.start - MAX_LOOKBACK), holder.start);
    if (statement?.tableHeader && /\|[\s*]*$/.test(before)) return `column ${block.start} ${before.split("|").length}`;
    const opensItem = block.parent?.kind === "item" && start === block.start && /^\**$|^[^`]*[:：][\s*]*$/.test(before);
    return opensItem ? `list ${block.parent.parent?.start ?? 0}` : `sentence ${start}`;
  }

  private sectionOf({ start }: Mention): string {
    return `section ${this.document.sectionAt(start)?.start ?? 0}`;
  }
}
