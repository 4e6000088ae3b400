import * as z from 'zod';

export type JsonSchema = z.core.JSONSchema.JSONSchema;

/** The smallest JSON schema of a reply that strict modes and grammars all accept. */
export function jsonSchemaOf(schema: z.ZodType): JsonSchema {
  const json = z.toJSONSchema(schema, {
    override({ jsonSchema: node }) {
      // zod spells out the range of a safe integer, which costs tokens and swells grammars.
      if (node.minimum === Number.MIN_SAFE_INTEGER) delete node.minimum;
      if (node.maximum === Number.MAX_SAFE_INTEGER) delete node.maximum;
      if (node.oneOf) {
        node.anyOf = node.oneOf;
        delete node.oneOf;
      }
    },
  });
  delete json.$schema;
  return json;
}

/** Mends the slips of form that have one reading: `"3"` for 3, `"Must"`, a null left out. */
export function conform(value: unknown, schema: JsonSchema): unknown {
  const options = schema.anyOf?.filter((option) => option.type !== 'null');
  if (options?.length === 1 && options[0]) return conform(value, options[0]);

  const types = [schema.type].flat();
  if (typeof value === 'string') {
    const numeric = types.includes('number') || types.includes('integer');
    if (numeric && /^-?\d+(\.\d+)?$/.test(value)) return Number(value);
    return schema.enum?.find((name) => name === value.toLowerCase()) ?? value;
  }
  if (Array.isArray(value)) {
    const { items } = schema;
    if (typeof items !== 'object' || Array.isArray(items)) return value;
    return value.map((item) => conform(item, items));
  }
  if (typeof value !== 'object' || value === null) return value;

  const fields: Record<string, unknown> = { ...value };
  const properties = Object.entries(schema.properties ?? {});
  // An object with none of the fields says nothing, even if all of them may be null.
  if (!properties.some(([name]) => name in fields)) return value;
  for (const [name, property] of properties) {
    if (typeof property !== 'object') continue;
    if (name in fields) fields[name] = conform(fields[name], property);
    else if (allowsNull(property)) fields[name] = null;
  }
  return fields;
}

function allowsNull(schema: JsonSchema): boolean {
  return [schema.type].flat().includes('null') || (schema.anyOf?.some(allowsNull) ?? false);
}
