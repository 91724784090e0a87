// Writes the types of a shake file, from the schema that the library's own tables give.
import { readFileSync, writeFileSync } from "node:fs";
import { compile } from "json-schema-to-typescript";

const { definitions } = JSON.parse(
  readFileSync(new URL("../../../docs/shudder.schema.json", import.meta.url), "utf8"),
  // Types cannot say which keys each kind takes, and a pattern would widen a choice to any string.
  (key, value) => {
    if (key === "patternProperties" || (key === "maxItems" && value > 3)) return undefined;
    if (value?.allOf?.[0]?.if) return { ...value, allOf: undefined };
    return value?.anyOf?.[1]?.pattern && key !== "signal"
      ? { ...value, ...value.anyOf[0], anyOf: undefined }
      : value;
  },
);
const schema = JSON.parse(JSON.stringify({ ...definitions.shake, definitions }));
const types = await compile(schema, "Shake", {
  bannerComment:
    "/* Written by tools/web/scripts/schema-types.mjs from docs/shudder.schema.json. */",
  format: false,
});
writeFileSync(new URL("../generated/shake.ts", import.meta.url), types);
