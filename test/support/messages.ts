// The texts that the source asks to have translated, as the keys of a bundle.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import ts from 'typescript';
import { parse } from 'yaml';

function keyOf(node: ts.Node): string | undefined {
  if (ts.isCallExpression(node) && node.expression.getText() === 'vscode.l10n.t') {
    return (node.arguments[0] as ts.StringLiteral).text;
  }
  if (!ts.isTaggedTemplateExpression(node) || node.tag.getText() !== 't') return undefined;
  const { template } = node;
  if (ts.isNoSubstitutionTemplateLiteral(template)) return template.text;
  const rest = template.templateSpans.map(({ literal }, index) => `{${index}}${literal.text}`);
  return template.head.text + rest.join('');
}

/** Each message, with the first file that has it. */
export function messages(): Map<string, string> {
  const found = new Map<string, string>();
  for (const folder of ['src', 'webview']) {
    const names = readdirSync(folder, { recursive: true }) as string[];
    for (const path of names
      .filter((name) => /\.tsx?$/.test(name))
      .map((name) => join(folder, name))) {
      const visit = (node: ts.Node): void => {
        const key = keyOf(node);
        if (key && !found.has(key)) found.set(key, path);
        node.forEachChild(visit);
      };
      visit(ts.createSourceFile(path, readFileSync(path, 'utf8'), ts.ScriptTarget.Latest, true));
    }
  }
  // These reach `t` as data.
  const roles = [...readdirSync('media/roles').map((name) => name.replace('.md', '')), 'checks'];
  for (const role of roles) found.set(role[0].toUpperCase() + role.slice(1), 'media/roles');
  for (const name of readdirSync('media/teams')) {
    found.set(parse(readFileSync(join('media/teams', name), 'utf8')).description, 'media/teams');
  }
  return found;
}
