import type { Nodes, Root } from "mdast";
import remarkParse from "remark-parse";
import { unified } from "unified";
import { lazy } from "../base/memo";
import type { Span } from "../base/span";
import { LimitExceeded } from "../base/time-guard";
import type { Block, BlockKind, Inline } from "./block";
import { MAX_NESTING, TOO_NESTED } from "./limits";

const processor = lazy(() => unified().use(remarkParse).freeze());

const BLOCK_KINDS: Partial<Record<Nodes["type"], BlockKind>> = {
  heading: "heading",
  paragraph: "paragraph",
  list: "list",
  listItem: "item",
  blockquote: "quote",
  code: "code",
  html: "html",
  thematicBreak: "break",
  definition: "definition",
};

const INLINE_KINDS: Partial<Record<Nodes["type"], Inline["kind"]>> = {
  text: "text",
  inlineCode: "code",
  html: "html",
  link: "link",
  image: "image",
  emphasis: "emphasis",
  strong: "strong",
};

/** Parses a text in one go. The blocks have no `parent` yet. */
export function parseWithRemark(text: string): Block[] {
  // remark would skip a leading byte order mark without counting it.
  const root: Root = processor().parse(text.replace(/^\ufeff/, "\u00a0"));
  return root.children.map((node) => toBlock(node, text, 0));
}

function toBlock(node: Nodes, text: string, nesting: number): Block {
  if (nesting > MAX_NESTING) throw new LimitExceeded(TOO_NESTED);
  const kind = BLOCK_KINDS[node.type] ?? "paragraph";
  const content: Nodes[] = "children" in node ? node.children : [];
  const holdsText = kind === "paragraph" || kind === "heading";
  const children = holdsText ? [] : content.map((child) => toBlock(child, text, nesting + (kind === "list" ? 0 : 1)));
  const { start, end } = spanOfNode(node);
  return {
    kind,
    start,
    // With an unclosed fence in it, remark lets an item run on over the next one's marker.
    end: (kind === "quote" ? undefined : children.at(-1)?.end) ?? start + text.slice(start, end).trimEnd().length,
    children,
    inlines: holdsText ? toInlines(content) : [],
    ...detailsOf(node, text.slice(start, end)),
  };
}

function detailsOf(node: Nodes, source: string): Pick<Block, "level" | "marker" | "language"> {
  if (node.type === "heading") return { level: node.depth };
  if (node.type === "list") return { marker: /[-*+.)]/.exec(source)?.[0] };
  if (node.type === "code" && /^(```|~~~)/.test(source)) return { language: node.lang ?? "" };
  return {};
}

/** Not recursive: emphasis can nest thousands deep. */
function toInlines(nodes: readonly Nodes[]): Inline[] {
  const inlines: Inline[] = [];
  const pending = nodes.toReversed();
  for (let node; (node = pending.pop());) {
    const kind = INLINE_KINDS[node.type];
    const value = node.type === "inlineCode" ? node.value : "url" in node ? node.url : undefined;
    if (kind) inlines.push({ kind, ...spanOfNode(node), ...(value !== undefined && { value }) });
    if ("children" in node) for (const child of node.children.toReversed()) pending.push(child);
  }
  return inlines;
}

const spanOfNode = (node: Nodes): Span => ({
  start: node.position?.start.offset ?? 0,
  end: node.position?.end.offset ?? 0,
});
