/** The means to say what a JSON value must look like, and to find where it does not. */
import { isRecord } from "../base/collections";
import { listed } from "../base/wording";

export type JsonPath = readonly (string | number)[];

export interface WrongValue {
  readonly keys: JsonPath;
  /** Completes "It must be …". */
  readonly expected: string;
}

export type Shape = (value: unknown, keys: JsonPath) => WrongValue[];

type Fields = Readonly<Record<string, Shape>>;

export const is =
  (expected: string, accepts: (value: unknown) => boolean): Shape =>
  (value, keys) =>
    accepts(value) ? [] : [{ keys, expected }];

export const anything: Shape = () => [];

export const numberThat = (expected: string, accepts: (value: number) => boolean): Shape =>
  is(expected, (value) => typeof value === "number" && accepts(value));

export const oneOf = (...words: string[]): Shape =>
  is(
    listed(
      words.map((word) => `"${word}"`),
      "or",
    ),
    (value) => words.some((word) => word === value),
  );

/** Lets through some values that do not have the shape. */
export const forgiving =
  (isForgiven: (value: unknown) => boolean, shape: Shape): Shape =>
  (value, keys) =>
    isForgiven(value) ? [] : shape(value, keys);

export const listOf =
  (expected: string, item: Shape): Shape =>
  (value, keys) =>
    Array.isArray(value) ? value.flatMap((one, index) => item(one, [...keys, index])) : [{ keys, expected }];

/** An object whose keys are the user's to choose. */
export const mapOf =
  (member: Shape): Shape =>
  (value, keys) =>
    isRecord(value)
      ? Object.entries(value).flatMap(([key, one]) => member(one, [...keys, key]))
      : [{ keys, expected: "an object" }];

/** Keys that are not named may hold anything. */
export const objectOf =
  (optional: Fields, required: Fields = {}): Shape =>
  (value, keys) => {
    if (!isRecord(value)) return [{ keys, expected: "an object" }];
    const missing = Object.keys(required).filter((key) => !Object.hasOwn(value, key));
    if (missing.length > 0) return [{ keys, expected: `an object with ${listed(missing.map((key) => `\`${key}\``))}` }];
    return Object.entries({ ...optional, ...required }).flatMap(([key, shape]) =>
      Object.hasOwn(value, key) ? shape(value[key], [...keys, key]) : [],
    );
  };

/** An object whose `type` chooses its shape. */
export const byType =
  (shapes: Fields): Shape =>
  (value, keys) => {
    const chosen = Object.entries(shapes).find(([type]) => isRecord(value) && value.type === type)?.[1];
    return (chosen ?? objectOf({}, { type: oneOf(...Object.keys(shapes)) }))(value, keys);
  };

/** The fields with these names, which white space separates, all of one shape. */
export const each = (shape: Shape, names: string): Fields =>
  Object.fromEntries(names.split(/\s+/).map((name) => [name, shape]));

/** Such as `hooks.PreToolUse[0].matcher`. */
export const spellPath = (keys: JsonPath): string =>
  keys.map((key, at) => (typeof key === "number" ? `[${key}]` : at === 0 ? key : `.${key}`)).join("");
