/** All that Rulelens knows of one family of languages and tools. A list of names has spaces between them. */
export interface Ecosystem {
  /** By the name that rules are compared by. */
  readonly languages?: Readonly<Record<string, FileType>>;
  /** Other kinds of file that a heading can name. */
  readonly fileTypes?: readonly FileType[];
  /** A folder that holds one of these is a package. */
  readonly manifests?: string;
  /** A project picks one of these. */
  readonly packageManagers?: Readonly<Record<string, PackageManager>>;
  /** The choice of one, as in "They disagree on …". */
  readonly managerRole?: string;
  readonly taskFiles?: Readonly<Record<TaskKind, TaskReader>>;
  readonly packageFiles?: readonly FileReader<PackageFacts>[];
  /** Even alone, these can only be programs. */
  readonly launchers?: string;
  /** These are also libraries or words, so it takes an argument to make them a command. */
  readonly programs?: string;
  readonly formatters?: Readonly<Record<string, Formatter>>;
  /** By tool, the files that say which version of it a project needs. */
  readonly versions?: Readonly<Record<string, readonly VersionFile[]>>;
}

export interface FileType {
  /** What prose calls it, with commas between the names. */
  readonly names: string;
  /** Names that are too short or too common to show that a section is about it. */
  readonly aliases?: string;
  /** The usual one first. */
  readonly extensions: string;
  /** Those of other files that its rules reach too. */
  readonly hosts?: string;
}

export interface PackageManager {
  readonly lockFiles?: string;
  readonly aliases?: string;
}

/** What a message calls a task of some kind, such as "script". A package or a profile that an option picks counts as one. */
export type TaskKind = string;

/** One kind of file, and how to read it. */
export interface FileReader<Facts> {
  /** Matches the file's name. */
  readonly name: RegExp;
  /** Undefined if the text is not valid. */
  readonly read: (text: string) => Facts | undefined;
}

/** What a manifest says of its package. Versions are as written. */
export interface PackageFacts {
  readonly version?: string;
  readonly dependencies: readonly (readonly [name: string, versions: string])[];
}

export interface TaskReader extends FileReader<TaskFile> {
  /** Whether a name in any file of the project will do. Otherwise it must be in one around the working folder. */
  readonly isProjectWide?: boolean;
  /** Whether libraries can define such tasks too. Then only history can prove that one is missing. */
  readonly isOpen?: boolean;
}

/** What a makefile or the like defines. In a name, `*` stands for what only running could tell. */
export interface TaskFile {
  readonly tasks: readonly string[];
  /** Whether a rule that does nothing matches any goal, so that the words after the first can be its arguments. */
  readonly takesArguments?: boolean;
  readonly includes?: readonly { readonly path: string; readonly isOptional: boolean }[];
}

/** A tool that works on one file. */
export interface Formatter {
  /** What a rule that gives only its name means. */
  readonly args: readonly string[];
  /** The files that it can work on. Undefined for a tool that has `skipOthers`. */
  readonly extensions?: string;
  /** The option with which it passes over a file that it cannot work on, and does not fail. */
  readonly skipOthers?: string;
}

export interface VersionFile {
  readonly name: string;
  /** Captures the version. */
  readonly pattern: RegExp;
  /** What the file means by a version. Undefined for a pin. */
  readonly operator?: string;
}

export const ONLY_VERSION = /^(v?\d[\d.]*)\s*$/;
