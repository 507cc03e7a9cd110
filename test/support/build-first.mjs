// Some tests run the bundles, which must not be stale.
export { buildAll as setup } from "../../scripts/build.mjs";
