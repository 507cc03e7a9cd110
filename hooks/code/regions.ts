/** The comments, strings and markup of each language. A string that may not span lines ends with its line, so a misreading does too. */
import type { Region } from "./scanner";

type Regions = () => readonly Region[];

const comment = (open: RegExp, close?: RegExp): Region => ({ kind: "comment", open, close });
const string = (open: RegExp, close?: Region["close"], ...inner: Region[]): Region => ({
  kind: "string",
  open,
  close,
  inner: () => inner,
});
const code = (open: RegExp, close?: Region["close"], inner?: Regions): Region => ({ kind: "code", open, close, inner });

/** Code in a string or a page, which ends at the bracket that matches its opening. */
function hole(open: RegExp, language: Regions, [left, right] = [/\{/, /\}/]): Region {
  const inner = () => [...language(), nested];
  const nested: Region = code(left, right, inner);
  return code(open, right, inner);
}

const PARENTHESES: [RegExp, RegExp] = [/\(/, /\)/];
const ESCAPE: Region = { open: /\\[^]/ };
const DOUBLED_BRACE: Region = { open: /\{\{/ };
const LINE_COMMENT = comment(/\/\/.*/);
const BLOCK_COMMENT = comment(/\/\*/, /\*\//);
const NESTING_COMMENT: Region = { ...BLOCK_COMMENT, inner: () => [NESTING_COMMENT] };
const HASH_COMMENT = comment(/#.*/);
/** In a shell and in YAML, a `#` within a word is a part of it. */
const SPACED_HASH_COMMENT = comment(/(?<!\S)#.*/);
const DOUBLE_QUOTED = string(/"/, /"|$/, ESCAPE);
const SINGLE_QUOTED = string(/'/, /'|$/, ESCAPE);
/** A quote that does not close at once is a lifetime, a label or a separator of digits. */
const CHARACTER = string(/'(?:\\.[\w{}]{0,8}|[^\\'\n][\udc00-\udfff]?)'/);
const TRIPLE_QUOTED = string(/"""/, /"{3,}/);
const sameMark = (mark: string) => mark;
const sameMarkOrLineEnd = (mark: string) => (mark.length > 1 ? mark : `${mark}|$`);
const markOnItsLine = (mark: string) => `^[ \\t]*${mark}\\b`;

/** Matches a sign only where an expression can start, which tells a regular expression from a division, and a tag from "less than". */
const startingExpression = (sign: string, rest: RegExp) =>
  new RegExp(
    `${sign}(?<=(?:^|[(,=:[&|?{;~]|[^\\w)\\]]!|[^+]\\+|=>|\\*/|\\b(?:return|yield|await|default|case|typeof|when|if|unless))[ \\t]*${sign})${rest.source}`,
  );
const REGEX_REST = /(?![*/])(?:\\.|\[(?:\\.|[^\]\\\n]){0,200}\]|[^/\\[\n]){1,2000}\//;
const REGEX_LITERAL = string(startingExpression("/", REGEX_REST));
/** After the `)` of an `if`, only its method tells a regular expression from a division. */
const REGEX_STATEMENT = string(new RegExp(`/(?<=\\)[ \\t]*/)${REGEX_REST.source}(?=[a-z]*\\.(?:test|exec)\\()`));

export const css: Regions = () => [
  string(/url\([^"')\n]*\)/),
  LINE_COMMENT,
  BLOCK_COMMENT,
  DOUBLE_QUOTED,
  SINGLE_QUOTED,
];

function javaScriptWith(self: Regions, ...more: Region[]): Region[] {
  const placeholder = hole(/\$\{/, self);
  const styles = code(
    /`(?<=\b(?:css|keyframes|createGlobalStyle|styled(?:\.\w+|\(\w+\))(?:<.{1,200}>)?)`)/,
    /`/,
    () => [ESCAPE, placeholder, comment(/\/\*/, /\*\/|(?=`)/)],
  );
  const template = string(/`/, /`/, ESCAPE, placeholder);
  const strings = [DOUBLE_QUOTED, SINGLE_QUOTED, styles, template, REGEX_LITERAL, REGEX_STATEMENT];
  return [LINE_COMMENT, BLOCK_COMMENT, ...strings, ...more];
}

/** In a `.ts` file, `<T>x` is a cast. */
export const typeScript: Regions = () => TYPESCRIPT;
export const javaScript: Regions = () => JAVASCRIPT;

const EXPRESSION = hole(/\{/, javaScript);
const ATTRIBUTE = string(/(["'])/, sameMark);
const TYPE_ARGUMENTS: Region = code(/</, />/, () => [{ open: /=>/ }, ATTRIBUTE, TYPE_ARGUMENTS]);
const TEXT: Region = { kind: "text", open: /[^<{]+/ };
const ELEMENT: Region = code(/<(?=[\w$>])/, /\/>|<\/[^<>]*>/, () => [
  LINE_COMMENT,
  BLOCK_COMMENT,
  ATTRIBUTE,
  EXPRESSION,
  TYPE_ARGUMENTS,
  code(/>/, /(?=<\/)/, () => [TEXT, EXPRESSION, ELEMENT]),
]);
/** What follows the `<` of a tag, as opposed to that of a generic function such as `<T,>(x: T) => x`. */
const TAG_NAME = /(?=[A-Za-z_$>])(?!const\s|\w+(?:\s*[,=]|\s+extends\s|>\s*\((?:(?!<\/)[^]){0,400}?\)\s*(?:=>|:)))/;
const TYPESCRIPT = javaScriptWith(typeScript);
const JAVASCRIPT = javaScriptWith(javaScript, { ...ELEMENT, open: startingExpression("<", TAG_NAME) });

/** A page of HTML, with a template language's own regions in its text and in its tags. */
function page(inText: readonly Region[], inTags: readonly Region[]): Region[] {
  return [
    comment(/<!--/, /-->/),
    code(/<script\b(?:"[^"]*"|[^">]){0,500}(?<!\/)>/, /<\/script>/, typeScript),
    code(/<style\b[^>]{0,500}(?<!\/)>/, /<\/style>/, css),
    ...inText,
    code(/<\/?(?=[A-Za-z])/, />/, () => [...inTags, string(/(?<==\s*)(["'])/, sameMark)]),
  ];
}

export const html: Regions = () => page([], [code(/(?<=\son\w+=)"/, /"/)]);

export const vue: Regions = () =>
  page(
    [code(/\{\{/, /\}\}/, () => [DOUBLE_QUOTED, SINGLE_QUOTED])],
    [code(/"(?<=\s(?:[:@#]|v-)[^\s="]*=")/, /"/, () => [string(/(['`])/, (mark) => `${mark}|(?=")`)])],
  );

export const svelte: Regions = () => {
  const expression = hole(/\{(?:\/\w+)?/, typeScript);
  return page([expression], [expression, string(/"/, /"/, expression)]);
};

export const astro: Regions = () => page([code(/(?<![^])---/, /^---/, typeScript), EXPRESSION], [EXPRESSION]);

export const python: Regions = () => PYTHON;
/** What follows a colon in a placeholder, such as `#x` or `'>8`, is a format and no code. */
const PLACEHOLDER = hole(/\{/, () => [{ open: /:[^{}\n"']?[#'][^{}\n"']*(?=\})/ }, ...PYTHON.slice(1)]);
const PYTHON: readonly Region[] = [
  HASH_COMMENT,
  string(/\b(?:[fFt][rR]?|[rR][fFt])("""|'''|"|')/, sameMarkOrLineEnd, { open: /\\[^{]/ }, DOUBLED_BRACE, PLACEHOLDER),
  string(/(?:\b[rRbBuU]{1,2})?("""|'''|"|')/, sameMarkOrLineEnd, ESCAPE),
];

export const rust: Regions = () => [
  LINE_COMMENT,
  NESTING_COMMENT,
  string(/\b[bc]?r(#*)"/, (hashes) => `"${hashes}`),
  string(/"/, /"/, ESCAPE),
  CHARACTER,
];

export const go: Regions = () => [LINE_COMMENT, BLOCK_COMMENT, string(/`/, /`/), DOUBLE_QUOTED, CHARACTER];

export const c: Regions = () => [
  LINE_COMMENT,
  BLOCK_COMMENT,
  string(/\b(?:u8|[uUL])?R"([^\s()\\]{0,16})\(/, (mark) => `\\)${mark}"`),
  DOUBLE_QUOTED,
  CHARACTER,
];

export const java: Regions = () => [
  LINE_COMMENT,
  BLOCK_COMMENT,
  string(/"""/, /"""/, ESCAPE),
  DOUBLE_QUOTED,
  CHARACTER,
];

export const kotlin: Regions = () => KOTLIN;
const KOTLIN: readonly Region[] = [
  LINE_COMMENT,
  NESTING_COMMENT,
  string(/"""/, /"{3,}/, hole(/\$\{/, kotlin)),
  string(/"/, /"|$/, ESCAPE, hole(/\$\{/, kotlin)),
  string(/`.*?`/),
  CHARACTER,
];

export const scala: Regions = () => SCALA;
const SCALA: readonly Region[] = [
  LINE_COMMENT,
  NESTING_COMMENT,
  string(/(?<=\w)"""/, /"{3,}/, { open: /\$\$/ }, hole(/\$\{/, scala)),
  string(/(?<=\w)"/, /"|$/, ESCAPE, { open: /\$[$"]/ }, hole(/\$\{/, scala)),
  TRIPLE_QUOTED,
  DOUBLE_QUOTED,
  CHARACTER,
];

export const cSharp: Regions = () => C_SHARP;
const C_SHARP: readonly Region[] = [
  LINE_COMMENT,
  BLOCK_COMMENT,
  string(/\$\$("{3,})/, sameMark, hole(/\{\{(?!\{)/, cSharp)),
  string(/\$("{3,})/, sameMark, hole(/\{/, cSharp)),
  string(/(?:\$@|@\$)"/, /"(?!")/, { open: /""/ }, DOUBLED_BRACE, hole(/\{/, cSharp)),
  string(/\$"/, /"|$/, ESCAPE, DOUBLED_BRACE, hole(/\{/, cSharp)),
  string(/@"/, /"(?!")/, { open: /""/ }),
  string(/("{3,})/, sameMark),
  DOUBLE_QUOTED,
  CHARACTER,
  string(/(?<=#(?:end)?region ).+/),
];

/** Razor puts tags among its statements, and statements among its tags. There, what follows a tag on its line is text. */
export const razor: Regions = () => {
  const call = hole(/\(/, cSharp, PARENTHESES);
  const inline = code(/(?<![\w@])@(?:await )?(?=[\w(])/, /(?![\w(]|\??\.\w)/, () => [call, { open: /\??\.?\w+/ }]);
  const remark = comment(/@\*/, /\*@/);
  // A directive takes code, and so does a component's parameter such as `Color="Colors.Red"`.
  const parameter = code(/"(?:(?<=\s@[\w:-]+=")|(?<=\s[A-Z]\w*=")(?=[A-Z]\w*\.[A-Z]))/, /"/, () => [call]);
  const inTags = [remark, parameter, string(/"/, /"/, inline), inline];
  const markup: Region = { kind: "text", open: /^[ \t]*(?=<[/!A-Za-z]|@:)/, close: /$/, inner: () => all };
  const block = hole(/@(?:code|functions)?\s*\{|^[ \t]*\{/, () => [remark, markup, ...C_SHARP]);
  const statement = code(/@(?:using|inject|inherits|model|if|for|foreach|while|switch)\b/, /$|(?=\{)/, cSharp);
  const all: Region[] = page([remark, block, statement, inline], inTags);
  return all;
};

export const swift: Regions = () => SWIFT;
const SWIFT: readonly Region[] = [
  LINE_COMMENT,
  NESTING_COMMENT,
  string(/(#+)"/, (hashes) => `"${hashes}`),
  string(/("""|")/, sameMarkOrLineEnd, hole(/\\\(/, swift, PARENTHESES), ESCAPE),
];

export const dart: Regions = () => DART;
const DART: readonly Region[] = [
  LINE_COMMENT,
  NESTING_COMMENT,
  string(/\br("""|'''|"|')/, sameMarkOrLineEnd),
  string(/("""|'''|"|')/, sameMarkOrLineEnd, ESCAPE, hole(/\$\{/, dart)),
];

const PHP_VARIABLES = [ESCAPE, hole(/\{(?=\$)/, () => PHP), code(/\$\w+/)];
const PHP: readonly Region[] = [
  comment(/\/\/|#(?!\[)/, /$|(?=\?>)/),
  BLOCK_COMMENT,
  string(/<<<[ \t]*'(\w+)'/, markOnItsLine),
  string(/<<<[ \t]*"?(\w+)/, markOnItsLine, ...PHP_VARIABLES.slice(1)),
  string(/"/, /"/, ...PHP_VARIABLES),
  string(/'/, /'/, ESCAPE),
];
/** A file of PHP is a page, with code between `<?php` and `?>`, or in Blade's braces and directives. */
export const php: Regions = () => [
  comment(/<!--|\{\{--/, /-->|--\}\}|(?=<\?)/),
  code(/<\?(?!xml)|@php\b(?!\s*\()/, /\?>|@endphp|(?![^])/, () => PHP),
  code(/(?<!@)\{\{(?!<)|\{!!/, /\}\}|!!\}/, () => PHP.slice(1)),
  hole(/\B@\w+ ?\(/, () => PHP, PARENTHESES),
  code(/<script\b/, /<\/script>/, () => [...php().slice(1, 3), ...TYPESCRIPT]),
];

const CLOSERS = new Map(Object.entries({ "\\(": "\\)", "\\[": "\\]", "\\{": "\\}", "<": ">" }));
const closerOf = (mark: string) => CLOSERS.get(mark) ?? mark;

export const ruby: Regions = () => RUBY;
const RUBY_HOLE = hole(/#\{/, ruby);
const RUBY: readonly Region[] = [
  HASH_COMMENT,
  comment(/^=begin\b/, /^=end\b/),
  comment(/^__END__$[^]*/),
  // These quotes open nothing: `$"` is a variable, ":`" a symbol, and `?#` a character.
  { open: /\$["'`]|:`|(?<=[\s(])\?["'#](?=[\s),])/ },
  string(/<<[~-]?'(\w+)'/, markOnItsLine),
  string(/<<(?:[~-]"?|"|(?=[A-Z]))(\w+)/, markOnItsLine, ESCAPE, RUBY_HOLE),
  ...["()", "[]", "{}"].map(([left = "", right = ""]) => {
    const close = new RegExp(`\\${right}`);
    const nested: Region = { open: new RegExp(`\\${left}`), close, inner: () => [ESCAPE, RUBY_HOLE, nested] };
    return string(new RegExp(`(?<![\\w)])%[qQwWiIrx]?\\${left}`), close, ESCAPE, RUBY_HOLE, nested);
  }),
  string(/(?<![\w)])%[qQwWiIrx]([|!/<])/, closerOf, ESCAPE),
  string(/(["`])/, sameMark, ESCAPE, RUBY_HOLE),
  string(/'/, /'/, ESCAPE),
  REGEX_LITERAL,
  string(/(?<=\w )\/(?![\s=])(?:\\.|[^/\\\n]){1,500}\//),
];

export const elixir: Regions = () => ELIXIR;
const ELIXIR: readonly Region[] = [
  HASH_COMMENT,
  string(/(?<!\w)\?\\?\S/),
  string(/~[A-Z]+("""|'''|["'/|([{<])/, closerOf, ESCAPE),
  string(/(?:~[a-z](?=["']))?("""|'''|["']|(?<=~[a-z])[/|([{<])/, closerOf, ESCAPE, hole(/#\{/, elixir)),
];

/** A page with code between `<%` and `%>`, where a line's comment ends too. That code runs even in a comment of HTML. */
function embedded(language: Regions, lineComment: RegExp, ...more: Region[]): Region[] {
  const tags = [
    comment(/<%(?:#|!--)/, /%>/),
    code(/<%(?!%)[=-]?/, /%>/, () => [comment(lineComment, /$|(?=%>)/), ...language()]),
  ];
  const quoted = string(/(["'])/, sameMark, ...tags);
  return [
    { ...comment(/<!--/, /-->/), inner: () => tags },
    code(/<script\b/, /<\/script>/, () => [
      ...tags,
      { ...quoted, close: sameMarkOrLineEnd, inner: () => [ESCAPE, ...tags] },
      ...TYPESCRIPT,
    ]),
    ...page([...tags, ...more], [...tags, ...more, quoted]),
  ];
}

export const erb: Regions = () => embedded(ruby, /#/);
export const ejs: Regions = () => embedded(typeScript, /\/\//);
export const heex: Regions = () => embedded(elixir, /#/, hole(/\{/, elixir));

export const shell: Regions = () => SHELL;
const EXPANSIONS = [ESCAPE, hole(/\$\(/, shell, PARENTHESES), code(/\$\{?\w+/)];
const SHELL: readonly Region[] = [
  SPACED_HASH_COMMENT,
  ESCAPE,
  string(/(?<!<)<<-?[ \t]*["'\\]([\w-]+)/, markOnItsLine),
  string(/(?<!<)<<-?[ \t]*([A-Za-z_]\w*)(?![\w ]*\)\))/, markOnItsLine, ...EXPANSIONS),
  string(/\$'/, /'/, ESCAPE),
  string(/'/, /'/),
  string(/"/, /"/, ...EXPANSIONS),
];

/** What stands between `$$` is mostly the body of a function, so it is read as code. */
export const sql: Regions = () => [
  comment(/--.*/),
  BLOCK_COMMENT,
  string(/'/, /'(?!')/, { open: /''|\\\\|\\'(?![\s,;)])/ }),
  code(/"[^"\n]*"/),
];

export const lua: Regions = () => [
  { kind: "comment", open: /--\[(=*)\[/, close: (level) => `\\]${level}\\]` },
  comment(/--.*/),
  string(/\[(=*)\[/, (level) => `\\]${level}\\]`),
  DOUBLE_QUOTED,
  SINGLE_QUOTED,
];

/** In data, keys and values are all that there is, so they count as code, quoted or not. */
const QUOTED_VALUE = code(/"/, /"|$/, () => [ESCAPE]);
export const json: Regions = () => [LINE_COMMENT, BLOCK_COMMENT, QUOTED_VALUE];
export const settings: Regions = () => [SPACED_HASH_COMMENT, QUOTED_VALUE, code(/\B'[^'\n]*'/)];
