import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import type { OutsideChoice } from '../../runtime/api';
import { SERVICE_IDS, SERVICES, type ServiceId } from '../../sources/outside/services';
import { notify } from '../notify';
import { buttonsOf } from '../remedies';

const KEYED = SERVICE_IDS.filter((id) => SERVICES[id].needsKey).map((service) => ({
  label: SERVICES[service].name,
  service,
}));

const reminded = new Set<ServiceId>();

const secretName = (service: ServiceId): string => `bureau.searchKey.${service}`;

/**
 * These settings have machine scope, so VS Code ignores what a workspace sets for them. The runtime
 * checks the values, and names any that is wrong.
 */
export function outsideChoice(secrets: vscode.SecretStorage): OutsideChoice {
  const settings = vscode.workspace.getConfiguration('bureau.search');
  return {
    services: settings.get('services'),
    key: (service: ServiceId) => keyFor(service, secrets),
    searxng: settings.get<string>('searxngAddress') || undefined,
    mcp: settings.get('mcpServers'),
    allow: settings.get('trustedSites'),
    deny: settings.get('blockedSites'),
    hosts: settings.get('privateHosts'),
  };
}

/** A search with no key ends as a gap on its ticket, which has no button. So this offers one, once. */
async function keyFor(
  service: ServiceId,
  secrets: vscode.SecretStorage,
): Promise<string | undefined> {
  const key = await secrets.get(secretName(service));
  const label = KEYED.find((each) => each.service === service)?.label;
  if (!key && label && !reminded.has(service)) {
    reminded.add(service);
    const message = t`${label} is on, but has no key, so it is not searched.`;
    void notify('Warning', message, buttonsOf({ type: 'set-search-key' }));
  }
  return key;
}

export async function setSearchKey(secrets: vscode.SecretStorage): Promise<void> {
  const title = t`Set Search Key`;
  const picked = await vscode.window.showQuickPick(KEYED, {
    title,
    placeHolder: t`Which service?`,
  });
  if (!picked) return;
  const { label, service } = picked;
  const typed = await vscode.window.showInputBox({
    title: t`${label} Key`,
    prompt: t`It is kept in VS Code's secret storage. Leave this empty to remove it.`,
    password: true,
    ignoreFocusOut: true,
  });
  if (typed === undefined) return;
  if (!typed.trim()) {
    await secrets.delete(secretName(service));
    return void notify('Information', t`The ${label} key is removed.`);
  }
  await secrets.store(secretName(service), typed.trim());
  void offerToTurnOn(label, service);
}

/** Having a key is not yet consent to send queries. */
async function offerToTurnOn(label: string, service: ServiceId): Promise<void> {
  const settings = (): vscode.WorkspaceConfiguration =>
    vscode.workspace.getConfiguration('bureau.search');
  const services = (): string[] => settings().get('services', []);
  if (services().includes(service)) return notify('Information', t`The ${label} key is saved.`);
  const question = t`The ${label} key is saved. Search with it? Queries show ${label} what you are writing about.`;
  if (!(await vscode.window.showInformationMessage(question, t`Turn On ${label}`))) return;
  await settings().update('services', [...services(), service], vscode.ConfigurationTarget.Global);
}
