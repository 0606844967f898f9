// The check that the page's words are in the catalogues must be able to fail.

import assert from "node:assert/strict";
import test from "node:test";

import { ESLint } from "eslint";

const REFUSED = [
  'tr("Fine", { name: { en: "Fox", de: "Fuchs" } });',
  'tr("Fine", { name: names.de });',
  'const { fr } = names; tr("Fine", { fr });',
  "tr(names);",
  "tr(`Hello, ${names}!`);",
  'tr("Hello, " + names);',
  'trIn("face", names);',
  'trPlural("{n} pig", names, 2);',
];
const ALLOWED = ['tr("Hello, {name}!", { name: names });', 'trPlural("{n} pig", "{n} pigs", names.length);'];

const eslint = new ESLint();

async function isRefused(code) {
  const [result] = await eslint.lintText(code, { filePath: "controller/pigasus/games/any/static/x.js" });
  return result.messages.some(({ ruleId }) => ruleId === "no-restricted-syntax");
}

for (const code of REFUSED) test(`refuses ${code}`, async () => assert.equal(await isRefused(code), true));
for (const code of ALLOWED) test(`allows ${code}`, async () => assert.equal(await isRefused(code), false));
