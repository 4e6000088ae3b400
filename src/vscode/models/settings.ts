import * as vscode from 'vscode';
import * as z from 'zod';
import type { ModelSettings } from '../../models/lineup';
import { PROVIDER_IDS, type ProviderId } from '../../models/providers';

/** A model that the user picked, before it is tested and saved. */
export interface Choice {
  model: string;
  endpoint?: string;
  provider?: ProviderId;
  /** A key that was just typed. */
  key?: string;
}

/** What a choice is for. */
export type Purpose = { kind: 'main' } | { kind: 'fallback' } | { kind: 'role'; role: string };

// Every one of these has machine scope, so VS Code ignores what a workspace sets for them.
function read<T>(name: string, schema: z.ZodType<T>): T | undefined {
  return schema.safeParse(vscode.workspace.getConfiguration('bureau').get(name)).data;
}

async function write(name: string, value: unknown): Promise<void> {
  const { Global } = vscode.ConfigurationTarget;
  await vscode.workspace.getConfiguration('bureau').update(name, value, Global);
}

export function readSettings(): ModelSettings {
  return {
    model: read('model', z.string().trim()) ?? '',
    endpoint: read('modelEndpoint', z.string().trim()) ?? '',
    provider: read('modelProvider', z.enum(PROVIDER_IDS)),
    window: read('modelWindow', z.int().min(1024)),
    roles: read('modelRoles', z.record(z.string(), z.string())) ?? {},
    fallbacks: read('modelFallbacks', z.array(z.string())) ?? [],
  };
}

/** The addresses at which to look for a running server. */
export function serverAddresses(): string[] {
  return read('modelServers', z.array(z.string())) ?? [];
}

export async function saveChoice(choice: Choice, purpose: Purpose): Promise<void> {
  const { model, endpoint, roles, fallbacks } = readSettings();
  const spec = choice.endpoint ? `${choice.model}@${choice.endpoint}` : choice.model;
  if (purpose.kind === 'role') return write('modelRoles', { ...roles, [purpose.role]: spec });
  if (purpose.kind === 'fallback') {
    return write('modelFallbacks', [...new Set([...fallbacks, spec])]);
  }
  // A window that was set for one model says nothing of the next.
  if (choice.model !== model) await write('modelWindow', undefined);
  // A model that needs no server leaves the endpoint to the roles and fallbacks that rely on it.
  if (choice.endpoint) {
    if (choice.endpoint !== endpoint) await write('modelEndpoint', choice.endpoint);
    await write('modelProvider', choice.provider === 'compatible' ? undefined : choice.provider);
  }
  await write('model', choice.model);
}

export function keyName(origin: string): string {
  return `bureau.key.${origin}`;
}
