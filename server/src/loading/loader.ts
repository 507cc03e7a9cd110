/** What Claude Code loads when it is started in one folder. docs/loading.md describes the behaviour. */
import { memoize } from "../base/memo";
import { loadAtLaunch, type LoadedAtLaunch } from "./at-launch";
import { Environment } from "./environment";
import { loadOnDemand, offeredBy, type LoadedOnDemand } from "./on-demand";

export class Loader extends Environment {
  atLaunch(): LoadedAtLaunch {
    return loadAtLaunch(this);
  }

  /** All that opening a file triggers, whether or not it has loaded before. */
  onDemand(file: string): LoadedOnDemand {
    return loadOnDemand(this, this.asOpened(file));
  }

  /** The scoped rules that exist from launch, and what the given nested folders hold, each with its trigger. */
  offered(nestedFolders: readonly string[]): LoadedOnDemand {
    return offeredBy(this, nestedFolders, true);
  }

  /** What one nested folder holds. */
  readonly offeredIn = memoize((folder: string): LoadedOnDemand => offeredBy(this, [folder], false));
}
