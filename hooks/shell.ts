/** Splits a command line into simple commands, as a POSIX shell would. It runs nothing. */
import type { HookCall } from "./hook";

export interface Command {
  /** The program and its arguments, without quotes, assignments and redirections. */
  words: string[];
  /** Its here-documents and here-strings. */
  input: string[];
  /** One object for all the commands that `|` joins. */
  pipeline?: object;
}

/** A command as the line has it, or only assignments. */
export interface Step extends Command {
  /** Each word, with its quotes and substitutions. */
  written: string[];
  assignments: { name: string; value: string; written: string }[];
  /** The files into which its output is redirected. */
  outputs: string[];
  /** One object for all the steps of a subshell, whose `cd` and variables end with it. */
  shell: Shell;
  /** The operator or the keyword before it, such as `&&` or `then`. */
  joint: string;
}

export interface Shell {
  readonly parent?: Shell;
}

/** Stands for what a substitution gives, which cannot be known without running it. */
export const UNKNOWN = "$_";

const BLANKS = /(?:[ \t\r]|\\\r?\n)+|#.*/y;
const REDIRECTION = /\d*(?:<<<|<<-?|&>>?|>>|[<>]&|<>|>\||[<>](?!\())/y;
const ASSIGNMENT = /[A-Za-z_]\w*(?:\[\w*\])?\+?=/y;
const KEYWORD = /(?:[!{}]|if|then|elif|else|fi|while|until|do|done|time(?! +-)|function[ \t]+[\w-]+)(?=[\s;&|()]|$)/y;
const WORD_END = /[ \t\r\n;&|()<>]/;
const ESCAPES = new Map([
  ["n", "\n"],
  ["t", "\t"],
]);

/** Every simple command in the text, those in substitutions too. A quote that is never closed runs to the end. */
export const commandsIn = (text: string): Command[] => stepsIn(text).filter(({ words }) => words.length > 0);

export function stepsIn(text: string): Step[] {
  const steps: Step[] = [];
  new Reader(text, steps, {}).list();
  return steps;
}

class Reader {
  at = 0;
  pendingDocuments: { delimiter: string; expands: boolean; stripsTabs: boolean; command: Command }[] = [];

  constructor(
    readonly text: string,
    readonly steps: Step[],
    public shell: Shell,
  ) {}

  /** Reads commands to the end of the text, or if nested, to the closing parenthesis. */
  list(isNested = false) {
    let command = this.newCommand();
    let openCases = 0;
    while (this.at < this.text.length) {
      const [start, isAtStart] = [this.at, command.words.length === 0];
      const keyword = isAtStart && this.take(KEYWORD);
      if (keyword && /^(?:then|else|do)$/.test(keyword)) command.joint = keyword;
      if (keyword || this.take(BLANKS)) continue;
      const redirection = this.take(REDIRECTION);
      if (redirection) this.redirect(redirection, command);
      else if (this.take(/\(\(/y)) this.expansionsUpTo(")", 2);
      else if (this.take(/\(/y)) {
        this.substitution();
        command = this.newCommand();
      } else if (this.take(/\)/y)) {
        if (isNested && openCases === 0) return;
        // What came before is a pattern of a `case`.
        command.words.length = 0;
      } else if (this.take(/\|(?!\|)&?[ \t\r]*\n?/y)) {
        if (this.text[this.at - 1] === "\n") this.hereDocuments();
        command = this.newCommand("|", command.pipeline);
      } else if (this.take(/(?:\|\||&&)[ \t\r]*\n?|[;&\n]/y)) {
        const joint = this.text.slice(start, this.at).trim() || ";";
        if (this.text[this.at - 1] === "\n") this.hereDocuments();
        command = this.newCommand(joint);
      } else if (isAtStart && this.take(ASSIGNMENT)) {
        const [name, valueStart] = [this.text.slice(start, this.at - 1), this.at];
        const value = this.take(/\(/y) ? this.expansionsUpTo(")") : this.word();
        command.assignments.push({ name, value, written: this.text.slice(valueStart, this.at) });
      } else {
        const word = this.word();
        command.written.push(this.text.slice(start, this.at));
        if (isAtStart && word === "case") openCases++;
        if (isAtStart && word === "esac" && openCases > 0) openCases--;
        command.words.push(word);
      }
    }
  }

  newCommand(joint = "", pipeline = {}) {
    const { shell } = this;
    const command: Step = { words: [], written: [], assignments: [], input: [], outputs: [], pipeline, shell, joint };
    this.steps.push(command);
    return command;
  }

  redirect(operator: string, command: Step) {
    this.take(/[ \t]+/y);
    const start = this.at;
    const target = this.word();
    if (operator.endsWith("<<<")) command.input.push(target);
    else if (operator.includes("<<")) {
      const expands = !/['"\\]/.test(this.text.slice(start, this.at));
      this.pendingDocuments.push({ delimiter: target, expands, stripsTabs: operator.endsWith("-"), command });
    } else if (/^[^<]*>\|?$/.test(operator)) command.outputs.push(target);
  }

  /** Their bodies start on the line after the one that announces them. */
  hereDocuments() {
    for (const { delimiter, expands, stripsTabs, command } of this.pendingDocuments.splice(0)) {
      let body = "";
      for (let line = this.take(/[^\n]*\n?/y); line; line = this.take(/[^\n]*\n?/y)) {
        if ((stripsTabs ? line.replace(/^\t+/, "") : line).replace(/\r?\n$/, "") === delimiter) break;
        body += line;
      }
      command.input.push(expands ? new Reader(body, this.steps, this.shell).quoted() : body);
    }
  }

  word() {
    let word = "";
    while (this.at < this.text.length) {
      if (this.take(/[<>]\(/y)) word += this.substitution();
      else if (WORD_END.test(this.text.charAt(this.at))) break;
      else word += this.unquotedPart();
    }
    return word;
  }

  unquotedPart(): string {
    if (this.take(/\\\r?\n/y)) return "";
    if (this.take(/\\/y)) return this.next();
    if (this.take(/\$?"/y)) return this.quoted('"');
    if (this.take(/\$'/y))
      return this.upTo("'").replace(/\\(.)/gs, (_, letter: string) => ESCAPES.get(letter) ?? letter);
    return this.take(/'[^']*'?/y)?.replaceAll("'", "") ?? this.expansion() ?? this.next();
  }

  /** Text in which only substitutions and a few escapes count: in double quotes, or in a here-document. */
  quoted(closer?: string) {
    let text = "";
    while (this.at < this.text.length && this.text[this.at] !== closer) {
      text += this.take(/\\[$`"\\\n]/y)?.replace(/^\\\n?/, "") ?? this.expansion() ?? this.next();
    }
    this.at++;
    return text;
  }

  expansion(): string | undefined {
    if (this.take(/\$\(\(/y)) return this.expansionsUpTo(")", 2);
    if (this.take(/\$\{/y)) return this.expansionsUpTo("}");
    if (this.take(/\$\(/y)) return this.substitution();
    if (!this.take(/`/y)) return undefined;
    new Reader(this.upTo("`").replace(/\\([$`\\])/g, "$1"), this.steps, { parent: this.shell }).list();
    return UNKNOWN;
  }

  substitution() {
    const parent = this.shell;
    this.shell = { parent };
    this.list(true);
    this.shell = parent;
    return UNKNOWN;
  }

  /** Passes over arithmetic, an array or a parameter. These are no commands, but may hold some. */
  expansionsUpTo(closer: ")" | "}", depth = 1) {
    while (depth > 0 && this.at < this.text.length) {
      if (this.text[this.at] === closer) depth--;
      else if (this.text[this.at] === "(" && closer === ")") depth++;
      this.unquotedPart();
    }
    return UNKNOWN;
  }

  /** The text before the next closer that is not escaped. */
  upTo(closer: string) {
    const start = this.at;
    while (this.at < this.text.length && this.text[this.at] !== closer) this.at += this.text[this.at] === "\\" ? 2 : 1;
    return this.text.slice(start, this.at++);
  }

  next() {
    return this.text.charAt(this.at++);
  }

  take(sticky: RegExp) {
    sticky.lastIndex = this.at;
    const text = sticky.exec(this.text)?.[0];
    this.at += text?.length ?? 0;
    return text;
  }
}

/** PowerShell escapes with a backtick, and has backslashes in its paths. */
export function commandLineOf({ tool_name, tool_input }: HookCall): string {
  const typed = tool_input?.command ?? "";
  return tool_name === "PowerShell" ? typed.replaceAll("\\", "/").replaceAll("`", "\\") : typed;
}
