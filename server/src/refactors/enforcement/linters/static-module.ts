/** Reads what a JavaScript configuration exports, without running it. Literals, constants and spreads are followed. */
import { parse, type AnyNode, type Program } from "acorn";
import { isRecord } from "../../../base/collections";
import { attempt } from "../../../base/errors";
import { escapeRegExp } from "../../../base/wording";

/** Stands for what only running the module could tell. */
export const UNKNOWN = Symbol("unknown");

/** Stands for a value from a library, such as `typescript-eslint.configs.strict`. */
export class LibraryValue {
  constructor(readonly name: string) {}
}

export interface Libraries {
  /** The exports of a module of the project, by name. For any other, a `LibraryValue`. */
  readonly load: (specifier: string) => unknown;
  /** What a value from a library is known to be. */
  readonly valueOf: (name: string) => unknown;
  readonly call: (name: string, given: unknown[]) => unknown;
}

/** Spreads can double a list on each line. */
const MAX_ITEMS = 2000;

export function exportsOf(text: string, libraries: Libraries): unknown {
  const program = attempt(() => parse(text, { ecmaVersion: "latest", sourceType: "module" }));
  return (program && attempt(() => new StaticModule(text, libraries).exportsOf(program))) ?? UNKNOWN;
}

class StaticModule {
  private readonly constants = new Map<string, unknown>();

  constructor(
    private readonly text: string,
    private readonly libraries: Libraries,
  ) {}

  exportsOf({ body }: Program): Record<string, unknown> {
    const exported: Record<string, unknown> = {};
    for (const node of body) {
      if (node.type === "ImportDeclaration") {
        const module = this.libraries.load(String(node.source.value));
        for (const name of node.specifiers) {
          const key = name.type === "ImportSpecifier" ? keyOf(name.imported) : "default";
          this.declare(name.local, name.type === "ImportNamespaceSpecifier" ? module : this.member(module, key));
        }
      } else if (node.type === "ExportDefaultDeclaration") exported.default = this.valueOf(node.declaration);
      else if (node.type === "ExpressionStatement" && node.expression.type === "AssignmentExpression") {
        const { left, right } = node.expression;
        if (this.text.slice(left.start, left.end) === "module.exports") exported.default = this.valueOf(right);
      }
      const declaration = node.type === "ExportNamedDeclaration" ? node.declaration : node;
      if (declaration?.type !== "VariableDeclaration") continue;
      for (const { id, init } of declaration.declarations) {
        this.declare(id, this.valueOf(init));
        if (declaration !== node && id.type === "Identifier") exported[id.name] = this.valueOf(id);
      }
    }
    return exported;
  }

  private declare(target: AnyNode, value: unknown): void {
    if (target.type === "Identifier") this.constants.set(target.name, this.isChanged(target.name) ? UNKNOWN : value);
    if (target.type !== "ObjectPattern") return;
    for (const part of target.properties)
      if (part.type === "Property") this.declare(part.value, this.member(value, keyOf(part.key)));
  }

  private isChanged(name: string): boolean {
    const change = String.raw`(?:\.\w+|\[[^\]\n]*\])*(?:\.(?:push|splice|pop)\(|(?:\.\w+|\[[^\]\n]*\]) = )`;
    return new RegExp(`(?<![\\w.])${escapeRegExp(name)}${change}`).test(this.text);
  }

  private valueOf(node: AnyNode | null | undefined): unknown {
    switch (node?.type) {
      case "Literal":
        return node.value;
      case "TemplateLiteral":
        return node.expressions.length === 0 ? node.quasis[0]?.value.cooked : UNKNOWN;
      case "Identifier":
        return this.constants.get(node.name) ?? UNKNOWN;
      case "ArrayExpression":
        return this.listOf(node.elements);
      case "ObjectExpression":
        return this.objectOf(node.properties);
      case "MemberExpression":
        return this.member(
          this.valueOf(node.object),
          node.computed ? this.valueOf(node.property) : keyOf(node.property),
        );
      case "NewExpression":
        return this.valueOf(node.callee);
      case "CallExpression": {
        const [callee, given] = [this.valueOf(node.callee), this.listOf(node.arguments)];
        const [first] = given;
        if (keyOf(node.callee) === "require" && typeof first === "string")
          return this.member(this.libraries.load(first), "default");
        return callee instanceof LibraryValue ? this.libraries.call(callee.name, given) : UNKNOWN;
      }
      default:
        return UNKNOWN;
    }
  }

  private listOf(nodes: readonly (AnyNode | null)[]): unknown[] {
    const items = nodes.flatMap((node) =>
      node?.type === "SpreadElement" ? this.valueOf(node.argument) : [this.valueOf(node)],
    );
    return items.length > MAX_ITEMS ? [UNKNOWN] : items;
  }

  private objectOf(nodes: readonly AnyNode[]): unknown {
    const entries: [string, unknown][] = [];
    for (const node of nodes) {
      if (node.type === "Property") {
        const key = node.computed ? this.valueOf(node.key) : keyOf(node.key);
        if (typeof key !== "string") return UNKNOWN;
        entries.push([key, this.valueOf(node.value)]);
      } else if (node.type === "SpreadElement") {
        const spread = this.valueOf(node.argument);
        if (spread === UNKNOWN) return UNKNOWN;
        if (isRecord(spread) && !(spread instanceof LibraryValue)) entries.push(...Object.entries(spread));
      }
    }
    return Object.fromEntries(entries);
  }

  private member(holder: unknown, key: unknown): unknown {
    if (typeof key !== "string" || !isRecord(holder)) return UNKNOWN;
    if (!(holder instanceof LibraryValue)) return Object.hasOwn(holder, key) ? holder[key] : UNKNOWN;
    const name = key === "default" ? holder.name : `${holder.name}.${key}`;
    return this.libraries.valueOf(name) ?? new LibraryValue(name);
  }
}

const keyOf = (node: AnyNode): string | undefined =>
  node.type === "Identifier" ? node.name : node.type === "Literal" ? String(node.value) : undefined;
