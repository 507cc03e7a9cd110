// Joins the modules of hooks/ into the one script that users get. A bundler would drop its comments and respell its code.
import fs from "node:fs";
import path from "node:path";
import { format } from "prettier";
import ts from "typescript";

/** TypeScript keeps comments, but not blank lines. */
const BLANK_LINE = "// (blank)";

export async function hookScript(folder = "hooks") {
  const modules = new Map();
  const builtIns = new Map();
  (function load(file) {
    const source = javaScriptOf(file);
    for (const { moduleSpecifier, importClause } of source.statements.filter(ts.isImportDeclaration)) {
      const name = moduleSpecifier.text;
      const imported = path.join(path.dirname(file), `${name}.ts`);
      if (name.startsWith("node:")) builtIns.set(name, [...(builtIns.get(name) ?? []), importClause]);
      else if (!modules.has(imported)) load(imported);
    }
    modules.set(
      file,
      source.statements.filter((node) => !ts.isImportDeclaration(node) && !ts.isExportDeclaration(node)),
    );
  })(path.join(folder, "main.ts"));

  const { statements, names } = reachable([...modules.values()].flat());
  const parts = [...modules].flatMap(([file, all]) => {
    const code = all.filter((node) => statements.has(node)).map(textOf);
    return code.length > 0 ? `${headingOf(file)}\n\n${code.join("")}` : [];
  });
  const imports = [...builtIns].sort().map(([name, clauses]) => importOf(name, clauses, names));
  const header = fs.readFileSync(path.join(folder, "header.txt"), "utf8");
  const text = [header, imports.join(""), ...parts].join("\n\n").replaceAll(BLANK_LINE, "");
  return format(text, { parser: "babel", printWidth: 120, objectWrap: "collapse" });
}

const SUMMARY = /^\/\*\*([^]*?)\*\/\n/;
const TYPE_WITH_COMMENT = /^\/\*\*(?:[^*]|\*(?!\/))*\*\/\n(?=(?:export )?(?:interface|type) )/gm;

function javaScriptOf(file) {
  const source = fs.readFileSync(file, "utf8").replace(SUMMARY, "").replace(TYPE_WITH_COMMENT, "");
  if (/^import \{[^}]* as /m.test(source)) throw new Error(`${file} renames an import, which one scope cannot do.`);
  const compilerOptions = { target: "esnext", module: "esnext" };
  const { outputText } = ts.transpileModule(source.replace(/^(?=\n)/gm, BLANK_LINE), { compilerOptions });
  // All modules share one scope, so `regions.css` is `css` there.
  const code = [...outputText.matchAll(/^import \* as (\w+)/gm)].reduce(
    (text, [, namespace]) => text.replace(new RegExp(`\\b${namespace}\\.(?=\\w)`, "g"), ""),
    outputText,
  );
  return ts.createSourceFile(file, code, ts.ScriptTarget.Latest, true);
}

/** A module's first comment says what it is for. */
function headingOf(file) {
  const summary = SUMMARY.exec(fs.readFileSync(file, "utf8"))?.[1] ?? path.basename(file);
  return `// ---- ${summary.replace(/^ \*/gm, "").trim().replaceAll("\n", "\n//     ")}`;
}

function textOf(node) {
  const comments = node.getSourceFile().text.slice(node.pos, node.getStart());
  return comments + node.getText().replace(/^export /, "");
}

/** The statements that run, and the declarations that they use. All share one scope, so no name may be declared twice. */
function reachable(all) {
  const declarations = new Map();
  for (const node of all) {
    for (const name of namesDeclaredBy(node)) {
      const files = [declarations.get(name), node].map((each) => each?.getSourceFile().fileName);
      if (files[0]) throw new Error(`${files.join(" and ")} both declare ${name}. Rename one.`);
      declarations.set(name, node);
    }
  }
  const statements = new Set(all.filter((node) => namesDeclaredBy(node).length === 0));
  const names = new Set();
  for (const statement of statements) {
    for (const name of identifiersIn(statement)) {
      names.add(name);
      if (declarations.has(name)) statements.add(declarations.get(name));
    }
  }
  return { statements, names };
}

const namesDeclaredBy = (node) =>
  (node.declarationList?.declarations ?? [node]).flatMap(({ name }) => (name ? identifiersIn(name) : []));

function identifiersIn(node, found = []) {
  if (ts.isIdentifier(node)) found.push(node.text);
  else if (ts.isPropertyAccessExpression(node)) identifiersIn(node.expression, found);
  else node.forEachChild((child) => void identifiersIn(child, found));
  return found;
}

function importOf(module, clauses, used) {
  const usedAmong = (nodes) =>
    [...new Set(nodes.flatMap((node) => node?.text ?? []))].filter((name) => used.has(name)).sort();
  const named = usedAmong(clauses.flatMap(({ namedBindings }) => namedBindings?.elements.map(({ name }) => name)));
  const bindings = [...usedAmong(clauses.map(({ name }) => name)), ...(named.length > 0 ? [`{ ${named} }`] : [])];
  return bindings.length > 0 ? `import ${bindings} from "${module}";\n` : "";
}
