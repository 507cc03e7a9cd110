/** The map as one HTML file, for a browser or a webview. Its policy lets it load nothing, and run only its own script. */
import { createHash } from "node:crypto";
import script from "../../../dist/page/map.js?raw";
import style from "../../../page/map.css?raw";
import type { ProjectPath } from "../base/project-paths";
import type { MapPage } from "../protocol";
import { contextMapOf } from "../semantics/context-map";
import type { Snapshot } from "../snapshot/snapshot";
import { launchPartsOf } from "./launch-parts";

/** `sources` are the paths of the files that the page can ask an editor to open. */
export function mapPageOf(snapshot: Snapshot, narrower?: ProjectPath): { html: string; sources: string[] } {
  const { map, paths: sources } = contextMapOf(snapshot, narrower);
  const numberOf = (path: string) => (sources.includes(path) ? sources.indexOf(path) : sources.push(path) - 1);
  return { html: htmlOf({ ...map, launch: launchPartsOf(snapshot, numberOf) }), sources };
}

const allowed = (source: string): string => `'sha256-${createHash("sha256").update(source).digest("base64")}'`;

/** The user's names are only in the data, where no `<` can end it. */
const htmlOf = (map: MapPage): string => `<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; base-uri 'none'; form-action 'none'; script-src ${allowed(script)}; style-src ${allowed(style)}">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Context Map</title>
<style>${style}</style>
</head>
<body>
<script type="application/json" id="data">${JSON.stringify(map).replaceAll("<", "\\u003c")}</script>
<script>${script}</script>
</body>
</html>
`;
