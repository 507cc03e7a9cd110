import { Resolver } from "../resolver";
import { lostDependenciesIn } from "./lost-dependencies";
import { staleOwnVersionsIn } from "./own-version";
import { staleDependencyVersionsIn } from "./stale-dependencies";
import type { StaleFact } from "./stale-fact";
import { staleManagersIn } from "./stale-managers";
import { stalePortsIn } from "./stale-ports";
import { staleSettingsIn } from "./stale-settings";
import { staleVersionsIn } from "./stale-versions";

/** Where two find fault with the same words, the first speaks. */
export const VALUES = new Resolver<StaleFact>(
  staleDependencyVersionsIn,
  lostDependenciesIn,
  staleOwnVersionsIn,
  staleSettingsIn,
  staleManagersIn,
  staleVersionsIn,
  stalePortsIn,
);
