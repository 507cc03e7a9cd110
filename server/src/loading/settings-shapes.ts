/**
 * The values for which Claude Code ignores a whole settings file. Each is in the recording `settings-shapes.json`.
 * What is not here it forgives, or was not measured.
 */
import { isRecord } from "../base/collections";
import {
  anything,
  byType,
  each,
  forgiving,
  is,
  listOf,
  mapOf,
  numberThat,
  objectOf,
  oneOf,
  type JsonPath,
  type Shape,
  type WrongValue,
} from "./shapes";

const isString = (value: unknown) => typeof value === "string";
const orNull = (shape: Shape) => forgiving((value) => value === null, shape);

const string = is("a string", isString);
const boolean = is("true or false", (value) => typeof value === "boolean");
const number = numberThat("a number", () => true);
const count = numberThat("a whole number above 0", (value) => Number.isInteger(value) && value > 0);
const object = mapOf(anything);
const strings = listOf("a list of strings", string);
const command = objectOf({}, { type: oneOf("command"), command: string });

/** A malformed hook of any other event is skipped. One of these may be a guard, so nothing beside it applies. */
const GUARD_EVENTS = ["PreToolUse", "PermissionRequest", "PreSkillShellCommand"];

const ANY_HANDLER = {
  ...each(string, "if statusMessage"),
  once: boolean,
  timeout: numberThat("a number above 0", (value) => value > 0),
};
const onFailure = oneOf("continue", "block");
const modelHandler = objectOf({ ...ANY_HANDLER, model: string }, { prompt: string });
const handler = byType({
  command: objectOf(
    {
      ...ANY_HANDLER,
      ...each(boolean, "async asyncRewake"),
      args: strings,
      shell: oneOf("bash", "powershell"),
      onFailure,
    },
    { command: string },
  ),
  prompt: modelHandler,
  agent: modelHandler,
  http: objectOf(
    { ...ANY_HANDLER, headers: mapOf(string), allowedEnvVars: strings, onFailure },
    { url: is("a URL", (value) => isString(value) && URL.canParse(value)) },
  ),
  mcp_tool: objectOf({ ...ANY_HANDLER, input: object }, each(string, "server tool")),
});
const guards = listOf(
  "a list of objects",
  objectOf({ matcher: string }, { hooks: listOf("a list of objects", handler) }),
);

const SETTINGS = objectOf({
  ...each(
    string,
    `$schema advisorModel agent apiKeyHelper autoMemoryDirectory awsAuthRefresh awsCredentialExport claudeMd
    gcpAuthRefresh language minimumVersion model otelHeadersHelper outputStyle plansDirectory prUrlTemplate`,
  ),
  ...each(
    boolean,
    `agentPushNotifEnabled alwaysThinkingEnabled autoCompactEnabled autoMemoryEnabled autoScrollEnabled
    awaySummaryEnabled disableAllHooks fastMode includeCoAuthoredBy includeGitInstructions prefersReducedMotion
    promptSuggestionEnabled respectGitignore showClearContextOnPlanAccept showThinkingSummaries showTurnDuration
    spinnerTipsEnabled syntaxHighlightingDisabled terminalProgressBarEnabled verbose voiceEnabled`,
  ),
  ...each(
    orNull(boolean),
    `allowManagedHooksOnly allowManagedMcpServersOnly allowManagedPermissionRulesOnly channelsEnabled disableAgentView
    disableBundledSkills disableRemoteControl disableSkillShellExecution disableWorkflows enableAllProjectMcpServers
    fastModePerSessionOptIn fileCheckpointingEnabled skipDangerousModePermissionPrompt skipWebFetchPreflight
    useAutoModeDuringPlan`,
  ),
  ...each(
    strings,
    "allowedHttpHookUrls availableModels claudeMdExcludes companyAnnouncements fallbackModel httpHookAllowedEnvVars",
  ),
  ...each(forgiving(isString, strings), "disabledMcpjsonServers enabledMcpjsonServers forceLoginOrgUUID"),
  ...each(orNull(listOf("a list of objects", object)), "blockedMarketplaces strictKnownMarketplaces"),
  ...each(count, "cleanupPeriodDays skillListingMaxDescChars"),
  ...each(object, "env voice"),
  attribution: forgiving(
    (value) => typeof value === "boolean",
    objectOf({ ...each(string, "commit pr"), sessionUrl: boolean }),
  ),
  autoMode: objectOf(each(strings, "allow environment soft_deny")),
  autoUpdatesChannel: oneOf("latest", "stable", "rc"),
  defaultShell: oneOf("bash", "powershell"),
  disableAutoMode: orNull(oneOf("disable")),
  enabledPlugins: mapOf(forgiving(Array.isArray, boolean)),
  feedbackSurveyRate: numberThat("a number from 0 to 1", (value) => value >= 0 && value <= 1),
  fileSuggestion: command,
  hooks: forgiving(
    (value) => !isRecord(value) && !(Array.isArray(value) && value.some(isRecord)),
    objectOf(each(orNull(guards), GUARD_EVENTS.join(" "))),
  ),
  modelOverrides: mapOf(string),
  permissions: objectOf({
    ...each(listOf("a list", anything), "allow ask deny"),
    ...each(oneOf("disable"), "disableAutoMode disableBypassPermissionsMode"),
    additionalDirectories: strings,
    defaultMode: oneOf("default", "manual", "acceptEdits", "plan", "auto", "dontAsk", "bypassPermissions"),
  }),
  pluginConfigs: mapOf(object),
  sandbox: objectOf({
    ...each(
      boolean,
      `allowUnsandboxedCommands autoAllowBashIfSandboxed enabled enableWeakerNestedSandbox
      enableWeakerNetworkIsolation failIfUnavailable`,
    ),
    excludedCommands: strings,
    filesystem: objectOf(each(strings, "allowRead allowWrite denyRead denyWrite")),
    ignoreViolations: mapOf(strings),
    network: objectOf({
      ...each(boolean, "allowAllUnixSockets allowLocalBinding"),
      ...each(strings, "allowedDomains allowUnixSockets deniedDomains"),
      ...each(number, "httpProxyPort socksProxyPort"),
    }),
  }),
  skillListingBudgetFraction: numberThat("a number above 0 and up to 1", (value) => value > 0 && value <= 1),
  skillOverrides: mapOf(oneOf("on", "name-only", "user-invocable-only", "off")),
  spinnerVerbs: objectOf({}, { mode: oneOf("append", "replace"), verbs: strings }),
  statusLine: objectOf({ padding: number }, { type: oneOf("command"), command: string }),
  tui: oneOf("default", "fullscreen"),
  worktree: objectOf({ ...each(strings, "sparsePaths symlinkDirectories"), baseRef: oneOf("fresh", "head") }),
});

/** Below these, keys are names that the user chooses, and none is taken for an event. */
const NAMED_BY_USER = "enabledPlugins env extraKnownMarketplaces mcpServers pluginConfigs".split(" ");
const MAX_STRAY_DEPTH = 5;

/** Guards in a place where they would never run, such as `disabledHooks.PreToolUse`. */
function strayGuards(value: unknown, keys: JsonPath): WrongValue[] {
  if (!isRecord(value) || keys.length === MAX_STRAY_DEPTH) return [];
  return Object.entries(value).flatMap(([key, member]) => {
    if (!GUARD_EVENTS.includes(key)) return NAMED_BY_USER.includes(key) ? [] : strayGuards(member, [...keys, key]);
    const isInPlace = keys.length === 1 && keys[0] === "hooks";
    const isEmpty = member === null || (Array.isArray(member) && member.length === 0);
    return isInPlace || isEmpty ? [] : [{ keys: [...keys, key], expected: "directly under the top-level `hooks`" }];
  });
}

export const wrongValuesIn = (settings: object): WrongValue[] => [
  ...SETTINGS(settings, []),
  ...strayGuards(settings, []),
];
