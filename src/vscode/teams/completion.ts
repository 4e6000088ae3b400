import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import * as z from 'zod';
import { RoleSettings, STAFF, TeamSettings, type Role } from '../../core/team';
import { spanOf, textOf } from '../documents';
import { plain } from '../plain';
import type { Runtimes } from '../runtimes';
import { cursorIn, type Cursor } from './cursor';

type Schema = z.core.JSONSchema.JSONSchema;

const TEAMS = { scheme: 'file', pattern: '**/.bureau/teams/*.{yaml,yml}' };
const ROLES = { scheme: 'file', pattern: '**/.bureau/roles/*.md' };
const WORD = /[\p{L}\p{N}_][\p{L}\p{N}_-]*/u;
const ROLE_KEYS = ['roles', 'extends'];

/** Completion and hovers in team and role files, from the schemas that check those files. */
export function completeDefinitions(runtimes: Runtimes): vscode.Disposable {
  const selector = [TEAMS, ROLES];
  const completion: vscode.CompletionItemProvider = {
    async provideCompletionItems(document, position, _, { triggerCharacter }) {
      const range = wordAt(document, position);
      const found = await settingAt(document, range);
      if (!found || !vscode.workspace.isTrusted) return [];
      const { cursor, schema } = found;

      // The name of a setting that is already there is replaced alone.
      const hasColon = document.lineAt(position).text[range.end.character] === ':';
      let items = valueItems(schema);
      if (ROLE_KEYS.includes(cursor.keys.at(-1) ?? '')) {
        const { roles } = await runtimes.deskFor(document.uri).runtime.catalog();
        items = roles.filter((role) => fits(role, cursor)).map(roleItem);
      } else if (schema.properties) {
        // A space that only indents should not bring up a list.
        items = cursor.isKey && !triggerCharacter ? keyItems(schema, cursor, hasColon) : [];
      }
      return items.map((item) => ({ ...item, range }));
    },
  };
  return vscode.Disposable.from(
    vscode.languages.registerCompletionItemProvider(selector, completion, ' ', '['),
    vscode.languages.registerHoverProvider(selector, {
      async provideHover(document, position) {
        const range = wordAt(document, position);
        const found = await settingAt(document, range);
        const setting = found?.cursor.isKey && childOf(found.schema, document.getText(range));
        const text = setting && helpOn(setting);
        return text ? new vscode.Hover(new vscode.MarkdownString().appendText(text), range) : null;
      },
    }),
  );
}

function wordAt(document: vscode.TextDocument, position: vscode.Position): vscode.Range {
  return document.getWordRangeAtPosition(position, WORD) ?? new vscode.Range(position, position);
}

async function settingAt(
  document: vscode.TextDocument,
  word: vscode.Range,
): Promise<{ cursor: Cursor; schema: Schema } | undefined> {
  const { start, end } = spanOf(document, word);
  const text = textOf(document);
  const isRole = vscode.languages.match(ROLES, document) > 0;
  // A role's settings end at its second line of dashes.
  const [from, to] = isRole
    ? (/^\s*---[ \t]*\n(.*?)\n---/ds.exec(text)?.indices?.[1] ?? [0, -1])
    : [0, text.length];
  if (start < from || end > to) return undefined;

  const cursor = await cursorIn(text.slice(from, start), text.slice(end, to));
  let schema: Schema | undefined = z.toJSONSchema(isRole ? RoleSettings : TeamSettings);
  for (const key of cursor?.keys ?? []) schema = schema && childOf(schema, key);
  return cursor && schema && { cursor, schema: (schema.items as Schema | undefined) ?? schema };
}

/** A list stands for its items. */
function childOf(schema: Schema, key: string): Schema | undefined {
  const { properties = {} } = (schema.items as Schema | undefined) ?? schema;
  return Object.hasOwn(properties, key) ? (properties[key] as Schema) : undefined;
}

function choicesOf(schema: Schema): string[] {
  return (schema.type === 'boolean' ? [true, false] : (schema.enum ?? [])).map(String);
}

function helpOn(schema: Schema): string {
  const choices = schema.enum && t`One of ${schema.enum.join(', ')}.`;
  const usual = typeof schema.default !== 'object' && JSON.stringify(schema.default);
  return [schema.description, choices, usual && t`Default: ${usual}.`].filter(Boolean).join(' ');
}

function keyItems(
  schema: Schema,
  { siblings }: Cursor,
  hasColon: boolean,
): vscode.CompletionItem[] {
  const unused = Object.keys(schema.properties!).filter((key) => !(key in siblings));
  return unused.map((key, index) => {
    const setting = childOf(schema, key)!;
    const hasChoices = choicesOf(setting).length > 0 || ROLE_KEYS.includes(key);
    return {
      label: { label: key, description: setting.description },
      kind: vscode.CompletionItemKind.Property,
      documentation: helpOn(setting),
      insertText: hasColon ? key : `${key}: `,
      sortText: String(index).padStart(2, '0'),
      command:
        hasChoices && !hasColon
          ? { title: '', command: 'editor.action.triggerSuggest' }
          : undefined,
    };
  });
}

function valueItems(schema: Schema): vscode.CompletionItem[] {
  return choicesOf(schema).map((label, index) => ({
    label,
    kind: vscode.CompletionItemKind.EnumMember,
    documentation: schema.description,
    sortText: String(index).padStart(2, '0'),
  }));
}

/** Whether the stage at the cursor can use the role. Until it has a kind, any role may do. */
function fits({ agent }: Role, { siblings: { kind }, top }: Cursor): boolean {
  if (kind === 'review') return agent === (top.target === 'change' ? 'reviewer' : 'editor');
  const staff = Object.entries<string[]>(STAFF).find(([name]) => name === kind)?.[1];
  return staff?.includes(agent) ?? true;
}

function roleItem({ name, agent, instructions }: Role): vscode.CompletionItem {
  return {
    label: { label: name, description: agent },
    kind: vscode.CompletionItemKind.User,
    documentation: plain(instructions),
  };
}
