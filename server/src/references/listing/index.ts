import { Resolver } from "../resolver";
import { listCommands } from "./commands";
import { listNames } from "./names";
import { listPaths } from "./paths";
import type { Reference } from "./reference";
import { listValues } from "./values";

/** All that a text names, with no guess at what is meant. The checks report the part of it that is proven stale. */
export const REFERENCES = new Resolver<Reference>(listPaths, listCommands, listNames, listValues);
