import { memoize } from "../base/memo";
import { maskedFor } from "../snapshot/project-mask";
import type { Snapshot } from "../snapshot/snapshot";
import { printableJson } from "./style";

export interface Terminal {
  readonly isInteractive: boolean;
  readonly colour: boolean;
  out(text: string): void;
  error(text: string): void;
  /** Standard input, for `hook`. */
  readonly input?: string;
}

const JSON_STRING = /"[^"\\]*(?:\\.[^"\\]*)*"/g;

/** The only terminal that a command gets, so that none can print a secret. */
export class MaskedTerminal implements Terminal {
  readonly isInteractive: boolean;
  readonly colour: boolean;
  readonly input?: string;
  private readonly projects: Snapshot[] = [];

  constructor(private readonly terminal: Terminal) {
    this.isInteractive = terminal.isInteractive;
    this.colour = terminal.colour;
    this.input = terminal.input;
  }

  /** From now on the project's secrets are hidden even where only a piece of one is printed. */
  learnSecretsOf(snapshot: Snapshot): void {
    this.projects.push(snapshot);
  }

  out(text: string): void {
    this.terminal.out(isJson(text) ? this.maskedJson(text) : maskedFor(this.projects, text));
  }

  error(text: string): void {
    this.terminal.error(maskedFor(this.projects, text));
  }

  /** Each string is masked as its reader will see it, and so the JSON stays valid. */
  private maskedJson(json: string): string {
    const maskedString = memoize((literal: string) => {
      const value = JSON.parse(literal) as string;
      const shown = maskedFor(this.projects, value);
      return shown === value ? literal : printableJson(shown).trimEnd();
    });
    return json.replace(JSON_STRING, (literal) => maskedString(literal));
  }
}

function isJson(text: string): boolean {
  try {
    return text.startsWith("{") && JSON.parse(text) !== undefined;
  } catch {
    return false;
  }
}
