/** How code is matched. In a sample, `§` marks each line that breaks the rule. */
import { describe, expect, test } from "vitest";
import { addedBreaches, breachesIn, covers, faultInPattern } from "../../../hooks/code/code-rule";
import { matchesGlob } from "../../../hooks/globs";

function expectBreaches(rule, file, lines) {
  const marked = lines.flatMap((line, index) => (line.startsWith("§") ? index + 1 : []));
  const text = lines.map((line) => line.replace(/^§/, "")).join("\n");
  for (const saved of [text, text.replaceAll("\n", "\r"), `\ufeff${text.replaceAll("\n", "\r\n")}\r\n`])
    expect(breachesIn(rule, file, saved).map(({ line }) => line)).toEqual(marked);
}

test.each([
  ["a.ts", ["// bad", "/* bad", "bad */", `"bad \\" bad" + 'bad'`, "`bad", "§${{ a: bad }}", "bad`", "§bad"]],
  ["a.js", ["x = /['`]bad/", "§y = a / bad / 2", "§z = i++ / bad / 2", "return /bad/", "§bad"]],
  ["a.ts", ["§const x = <T>bad;", "§bad"]],
  ["a.tsx", ["x = <p title='bad'>", "it's bad // or", "§{bad}", "<b>bad</b><br />", "§</p>; bad", "§a < bad"]],
  ["a.tsx", ["f = <T,>(x: T) => x", "§bad", "type F = <T>(x: T) => T", "§bad", "x = <A<'>'>>bad</A>", "§bad"]],
  ["a.vue", ['<p title="bad">it\'s bad</p>', '§<p :a="bad" />', "§{{ bad }}", "<!-- bad -->", "§<script>bad</script>"]],
  ["a.svelte", ["§{#if bad}", "bad {/if} /", '§<a b="x {bad}">', '<a b="bad">', "§<style>a { b: bad }</style>"]],
  ["a.astro", ["---", "§bad; 'x'", "---", "bad", "§{a.map(() => <b>{bad}</b>)}", "{<b>bad</b>}"]],
  ["a.py", ["# bad", '"""', "bad", '"""', '§f"{bad:#x} a"', 'f"{{bad}} {x:#x} bad"', "r'\\' bad'", "§a // bad"]],
  ["a.rs", ["§fn f<'a>(x: &'a bad) {}", "§'\"'; bad", 'r#"a " bad"#', "/* /* */ bad */", '"', 'bad"', "§bad"]],
  ["a.go", ["`\\`", "§bad", "`", "bad`", "§'\"'; bad"]],
  ["a.java", ['"""', 'a " bad', '"""', "§bad"]],
  ["a.kt", ['§"${bad}"', '"""\\"""', "§bad", "fun `it's bad`() {}"]],
  ["a.scala", ['§s"${bad}"', '"${bad}"']],
  ["a.cs", ['@"\\"', "§bad", '@"a "" bad"', '§$"{bad}"', '$"{{bad}}"', '$$"""{bad}"""', "#region bad"]],
  ["a.razor", ["<p>it's bad</p>", "§<p>@bad.Name</p>", "@* bad *@", "@code {", "§  int bad;", "  <b>bad</b>", "}"]],
  ["a.cpp", ['R"x(a )" bad)x"', "§1'000 + bad"]],
  ["a.swift", ['§"\\(f(bad))"', '#"a " bad"#', '"""', "bad", '"""']],
  ["a.dart", ["§'${bad}'", "r'${bad}'", "'''", "bad'''"]],
  ["a.php", ["bad <?php", "# bad", "§#[bad]", "<<<EOT", "it's bad", "EOT;", "§bad ?>", "bad", "§{{ bad }}"]],
  ["a.rb", ['§"#{bad}"', "<<~SQL", "it's bad", "  SQL", "%w[a [b] bad]", "=begin", "bad", "=end", "§f(:`, bad)"]],
  ["a.ex", ['§"#{bad}"', "~s(bad)", '"""', "bad", '"""', '§?" == bad']],
  ["a.sh", ["§echo ${#a} bad", "cat <<'EOF'", "it's bad", "EOF", '§"$(bad)"', "'bad' not-bad # bad"]],
  ["a.sql", ["-- bad", "'it''s bad'", "§select BAD"]],
  ["a.scss", ["// bad", "§a { b: url(//c) bad }", ".not-bad {}"]],
  ["a.js", ["x = a + /`/.source", "§bad", "if (a) /`/g.test(b)", "§bad", "§(a) / bad / 2"]],
  ["a.html.erb", ["it's bad", '§<%= bad("x") %>', "<%# bad %>", "<% a # bad %>bad", '§<a b="<%= bad "c" %>">', "bad"]],
  ["a.html.erb", ["<%% bad %>", "§<!-- <%= bad %> -->", "<script>", '§"<%= bad %>"', '"bad"', "</script>", "bad"]],
  ["a.ejs", ["it's bad", "§<%- bad %>", "<% // bad %>bad"]],
  ["a.heex", ["it's bad", "§<a b={bad}>", "<%!-- bad --%>", "§<%= bad %>"]],
  ["a.lua", ["--[[", "bad ]]", "[=[ ]] bad ]=]", "§bad"]],
])("only the code of %s counts", (file, lines) => expectBreaches({ code: ["bad"] }, file, lines));

test.each([
  ["console.log", "a.ts", ["§console", "  /* a */ .log(1)", "§console?.log(1)", "myconsole.log()", "console.logs"]],
  ["console.*", "a.ts", ["§console.warn(1)", "console"]],
  ["use*(", "a.ts", ["§useState<A>(1)", "reuse(1)"]],
  [": any", "a.ts", ["§let a:any", "let a: anything", "({ a: 'any' })"]],
  ["any[", "a.ts", ["§let a: any[]", "many[0]"]],
  ["==", "a.js", ["§a == b", "a === b", "a !== b"]],
  [".only", "a.js", ["§it.only()", "[...only]"]],
  ["from _ import *", "a.py", ["§from a.b import *", "§from . import *", "from a import b"]],
  ["except:", "a.py", ["§except :", "except Error:"]],
  [".unwrap(", "a.rs", ["§a.unwrap()", "a.unwrap_or(1)", "unwrap(a)"]],
  ['vi.mock("@/x"', "a.ts", ["§vi.mock('@/x', f)", 'vi.mock("@/xy")', `"vi.mock('@/x')"`]],
  ['"use client"', "a.ts", ["§'use client'", `"say 'use client'"`, "// 'use client'"]],
  ["Colors.*", "a.razor", ['§<Chip Color="Colors.Red" />', "<p>Colors.Red</p>"]],
  ["SELECT *", "a.py", ['§run("select * from a")', 'run("SELECT id")', "# SELECT *", "selected * 2"]],
  ["outline: none", "a.css", ["§a { outline:none }", "a { --outline: none }"]],
  ["outline: none", "a.ts", ['§({ outline: "none" })', "§css`outline: none;`", '"outline: none"']],
  ["--old-*", "a.tsx", ['§<a style="color: var(--old-red)" />', "// --old-red"]],
  ["!important", "a.tsx", ['§"red !important"', "// !important"]],
  ["bg-gray-*", "a.tsx", ['§<a className="p-1 bg-gray-50" />', '"no-bg-gray-50"']],
  ["print(", "a.py", ["# A sentence.", "§print(1)", "a.print(1)", "def print(a):", "pprint(1)"]],
  ["print(", "a.py", ["x = 1.", "§print(x)", "(a1.", "print(x))"]],
  ["eval(", "a.ts", ["§window.eval(a)", "§[...eval(a)]", "a?.eval(a)", "function eval() {}", "eval(a: A): B {"]],
  ["exit(", "a.cpp", ["§return exit(1);", "§std::exit(1);", "void exit(int a) {", "a->exit(1);", "App::exit(1);"]],
  ["Run(", "a.go", ["func (a *A) Run() {", "§  Run()"]],
  ["@ts-ignore", "a.ts", ["§// @ts-ignore", "// Never write @ts-ignore.", '"// @ts-ignore"']],
  ["# type: ignore", "a.py", ["§a = 1  # type:ignore[misc]  # noqa"]],
  ["eslint-disable", "a.ts", ["§a(); // eslint-disable-line", "§/* eslint-disable */"]],
  ["// TODO", "a.py", ["§# TODO: more", "TODO = 1"]],
])("the pattern %s in %s", (pattern, file, lines) => {
  expect(faultInPattern(pattern)).toBeUndefined();
  expectBreaches({ code: [pattern] }, file, lines);
});

test.each([
  ["", "must spell out"],
  ["_", "must spell out"],
  ['f("a', "not closed"],
  ["console\\.log", "regular expression"],
  ["log|warn", "regular expression"],
  ["PUBLIC_*KEY*", "can only end a name"],
  ["*Store", "can only end a name"],
  ["``", "must spell out"],
  ["a ".repeat(51), "at most 50"],
])("the pattern %j is refused", (pattern, words) => expect(faultInPattern(pattern)).toContain(words));

test.each([
  ["fs", "a.ts", ['§import a from "fs"', '§require("fs/promises")', '§import("fs")', 'import "./fs"', 'A.from("fs")']],
  ["@radix-ui/*", "a.ts", ['§export * from "@radix-ui/a"', `"import '@radix-ui/a'"`]],
  ["src/test/**", "src/a/b.ts", ['§import "../test"', '§import "@/test/a"', 'import "./test/a"']],
  ["@/lib/db", "web/src/a.ts", ['§import "./lib/db.js"', 'import "./lib/dbs"']],
  ["numpy", "a.py", ["§import os, numpy as np", "§from numpy.linalg import a", "from a import numpy", "import numpyx"]],
  ["unittest.mock", "a.py", ["§from unittest import (", "  case, mock)", "import unittest"]],
  ["app.db", "app/web/a.py", ["§from ..db import a", "§from .. import db", "from . import db"]],
  ["std::sync::Mutex", "a.rs", ["§use std::{io, sync::{Arc, Mutex}};", "§std::sync::Mutex::new(1);", "use a::Mutex;"]],
  ["lazy-static", "a.rs", ["§extern crate lazy_static;"]],
  ["log", "a.go", ["import (", '§  l "log"', '  "log/slog"', '  "a.com/b/log"', ")", 'var a = "log"']],
  ["internal/db", "a.go", ['§import "a.com/b/internal/db"']],
  ["org.junit", "a.java", ["§import static org.junit.Assert.*;", "import org.junitx.A;"]],
  ["Moq", "a.cs", ["§global using Moq.Protected;", "using var a = Moq;"]],
  ["boost/*", "a.cpp", ["§#include <boost/any.hpp>"]],
  ["App\\Db", "a.php", ["<?php", "§use App\\{Cart, Db};", "use App\\Dbs;"]],
  ["http", "a.dart", ["§import 'package:http/http.dart';"]],
  ["json", "a.rb", ['§require "json"']],
  ["Shop.Repo", "a.ex", ["§alias Shop.{Cart, Repo}"]],
  ["UIKit", "a.swift", ["§@testable import UIKit"]],
  ["src/db/pool.ts", "src/ui/a.ts", ['§import a from "../db/pool"', '§import "@/db/pool.js"', 'import "@/db/pools"']],
  ["app/db.py", "app/a.py", ["§from app.db import pool", "import app.dbx"]],
  ["chart.js", "a.ts", ['§import "chart.js"', 'import "chart"']],
])("the import %s in %s", (name, file, lines) => expectBreaches({ imports: [name] }, file, lines));

describe("what is left out", () => {
  const rule = { code: ["bad"] };

  test("lines that a linter is told to pass", () => {
    const script = ["bad // eslint-disable-line", "§bad // eslint-disable-next-line", "bad", "§bad('noqa')"];
    expectBreaches(rule, "a.ts", script);
    expectBreaches(rule, "a.py", ["bad  # noqa: T201", "§bad"]);
    expectBreaches(rule, "a.go", ["bad //nolint", "§bad", "//nolint:a", "bad"]);
    expectBreaches(rule, "a.rs", ["#[allow(clippy::a)]", "bad", "§bad"]);
    expectBreaches(rule, "a.cpp", ["bad // NOLINT", "§bad // NOLINTNEXTLINE", "bad"]);
  });

  test("no line for the linter of another language", () => {
    expectBreaches(rule, "a.ts", ["§bad // noqa", "§bad // nolint", "bad // NOSONAR"]);
    expectBreaches(rule, "a.py", ["§bad # eslint-disable-line"]);
  });

  test("Rust's inline tests, if the rule leaves out tests", () => {
    const lines = ["#[cfg(test)]", 'mod a { fn b() { "}"; bad } }', "#[cfg(not(test))]", "§fn c() { bad }"];
    expectBreaches({ ...rule, except: ["**/tests/**"] }, "a.rs", [...lines, "#[cfg(test)] use d;", "§bad"]);
    const globs = ["latest/**", "crates/test-utils/**", "crates/b/tests/**", "crates/a/tests/**", "**/*_test.rs"];
    const count = (glob) => breachesIn({ ...rule, except: [glob] }, "crates/a/src/a.rs", lines.join("\n")).length;
    expect(globs.map(count)).toEqual([2, 2, 2, 1, 1]);
  });

  test("generated and minified text, but not a comment about generating", () => {
    expectBreaches(rule, "a.go", ["// Code generated by a. DO NOT EDIT.", "bad"]);
    expectBreaches(rule, "a.js", ["bad;".repeat(1000)]);
    expectBreaches(rule, "a.ts", ["// Types generated by a. Do not edit this file.", "bad"]);
    expectBreaches(rule, "a.ts", ["// Slugs are generated once; do not modify them later.", "§bad"]);
    expectBreaches(rule, "a.ts", [`const logo = "${"A".repeat(9000)}";`, "§bad"]);
    expectBreaches(rule, "a.cs", ["/// generated code for each mock", "// Auto-generated ids are long.", "§bad"]);
  });

  test.each([
    [undefined, "src/a.ts", true],
    [undefined, "README.md", false],
    [["web/**"], "web/vendor/a.js", false],
    [["web/vendor/**"], "web/vendor/a.js", true],
    [undefined, "a.min.js", false],
    [undefined, "src/routes.gen.ts", false],
    [undefined, "ios/Pods/A/a.m", false],
    [undefined, "k8s/pods/list.ts", true],
    [undefined, "src/Pods/List.tsx", true],
    [undefined, "src/find-min.ts", true],
    [undefined, "src/id_gen.ts", true],
    [undefined, "src/create-bundle.ts", true],
    [undefined, ".claude/hooks/a.mjs", false],
    [["config/**"], "config/a.yml", false],
    [["config/*.{yml,json}"], "config/a.yml", true],
  ])("the paths %j cover %s: %s", (paths, file, isCovered) => expect(covers({ paths }, file)).toBe(isCovered));
});

test("in data, keys and values count, and comments do not", () =>
  expectBreaches({ code: ["bad"], paths: ["a.jsonc"] }, "a.jsonc", ["// bad", '§{ "a": "//", "bad": 1 }']));

test("in a notebook, code cells count, at the lines of the file", () => {
  const cells = [
    { cell_type: "markdown", source: ["bad"] },
    { cell_type: "code", outputs: [{ text: ["bad"] }], source: ["# bad\n", "bad"] },
  ];
  const text = JSON.stringify({ cells }, null, 1);
  const line = text.split("\n").findLastIndex((one) => one.includes("bad")) + 1;
  expect(breachesIn({ code: ["bad"] }, "a.ipynb", text)).toEqual([{ line, text: "bad" }]);
  expect(breachesIn({ code: ["bad"] }, "a.ipynb", "{ bad")).toEqual([]);
});

test.each([
  ["a reworded breach", "a(<any>1)", "b\nc(<any>2)", []],
  ["a line that is split", "f(a: any, b: any)", "f(a: any,\nb: any)", []],
  ["a second breach on a line", "f(a: any)", "f(a: any, b: any)", [1]],
  ["a copy above the old one", "a\nx: any\nb", "x: any\nc\na\nx: any\nb", [1]],
  ["a comment that is opened up", "/*\nx: any\n*/", "\nx: any\n", [2]],
])("the added breaches of %s", (_, before, after, lines) => {
  const added = addedBreaches({ code: [": any", "<any", "any>"] }, "a.ts", before, after);
  expect(added.map(({ line }) => line)).toEqual(lines);
});

test.each([
  ["**/*.{ts,tsx}", "a/b.tsx", true],
  ["{a,b/{c,d}}/*", "b/d/e", true],
  ["{a}/[id]", "{a}/[id]/page.ts", true],
  ["{a,b", "a", false],
  ["./src/", "src/a.ts", true],
  ["src", "srcs/a.ts", false],
  ["*.ts", "a/b.ts", false],
  ["a/**/**/b", "a/b", true],
  ["a\\*", "ab", false],
])("the glob %s matches %s: %s", (glob, file, matches) => expect(matchesGlob(glob, file)).toBe(matches));
