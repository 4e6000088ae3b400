import { t } from '@vscode/l10n';
import * as vscode from 'vscode';
import { needsDownload, OFFERS, weightsOf } from '../../models/builtin/catalog';
import { ENGINE, hasEngine, packageName, PLATFORM } from '../../models/builtin/presence';
import { survey } from '../../models/discover';
import { endpointAt, type Host } from '../../models/lineup';
import { PROVIDER_IDS, PROVIDERS } from '../../models/providers';
import { notify, type Buttons } from '../notify';
import { askForServer } from './server';
import { type Choice, serverAddresses } from './settings';

/** A row of the picker. Taking it may ask further questions, which the user may cancel. */
export interface Row extends vscode.QuickPickItem {
  take?: () => Choice | undefined | Promise<Choice | undefined>;
}

/** How long the picker waits for a server or a provider that is slow to list its models. */
const PATIENCE = 2000;

/** Everything that can be chosen: first what is at hand, then the built-in model, then services. */
export async function offers(host: Host): Promise<Row[]> {
  const [inEditor, ...running] = await Promise.all([
    editorRows(),
    ...serverAddresses().map((address) => serverRows(address, host).catch(() => [])),
  ]);
  return [
    ...section(t`In VS Code`, inEditor),
    ...section(t`Running now`, running.flat()),
    ...section(t`Built in`, hasEngine(ENGINE) ? builtinRows() : [engineRow()]),
    ...section(t`With an API key`, serviceRows(host)),
  ];
}

export function section<T>(label: string, rows: T[]): (T | vscode.QuickPickItem)[] {
  return rows.length > 0 ? [{ label, kind: vscode.QuickPickItemKind.Separator }, ...rows] : [];
}

async function editorRows(): Promise<Row[]> {
  const late = new Promise<[]>((resolve) => setTimeout(resolve, PATIENCE, []));
  const models = await Promise.race([vscode.lm.selectChatModels(), late]).catch(() => []);
  return models.map(({ name, vendor, id }) => ({
    label: `$(sparkle) ${name}`,
    description: vendor,
    take: () => ({ model: `vscode:${vendor}/${id}` }),
  }));
}

async function serverRows(address: string, host: Host): Promise<Row[]> {
  const endpoint = endpointAt(address, host);
  const { provider, models } = await survey(endpoint, AbortSignal.timeout(PATIENCE));
  const place = new URL(endpoint.url).host;
  return models.map((model) => ({
    label: `$(server-process) ${model}`,
    description: provider === 'compatible' ? place : t`${PROVIDERS[provider].label} at ${place}`,
    take: () => ({ model, endpoint: endpoint.url, provider }),
  }));
}

function builtinRows(): Row[] {
  const offered = OFFERS.map(({ spec, name, gigabytes, note }) => {
    const missing = needsDownload(weightsOf(spec.slice('builtin:'.length), process.env));
    return {
      label: `$(chip) ${name}`,
      description: missing ? t`${gigabytes} GB download from Hugging Face` : t`downloaded`,
      detail: note,
      take: () => ({ model: spec }),
    };
  });
  return [...offered, { label: `$(file-binary) ${t`A GGUF file…`}`, take: askForFile }];
}

/** The universal package has no engine, and says so before anything is downloaded. */
function engineRow(): Row {
  const name = packageName(PLATFORM);
  const message = t`The built-in model needs an engine, which the universal package leaves out. Get ${name} from where you got Bureau, and install it over this one. Your tickets and settings stay.`;
  const install = {
    [t`Install from VSIX…`]: ['workbench.extensions.action.installVSIX'],
  } satisfies Buttons;
  return {
    label: `$(chip) ${t`Get the built-in model's engine…`}`,
    description: t`it comes with ${name}`,
    take: () => void notify('Information', message, install),
  };
}

async function askForFile(): Promise<Choice | undefined> {
  const options = { title: t`Choose a GGUF model`, filters: { [t`GGUF models`]: ['gguf'] } };
  const [file] = (await vscode.window.showOpenDialog(options)) ?? [];
  return file && { model: `builtin:${file.fsPath}` };
}

function serviceRows(host: Host): Row[] {
  return PROVIDER_IDS.filter((id) => !PROVIDERS[id].local).map((id) => ({
    label:
      id === 'compatible' ? `$(link) ${t`Any compatible URL…`}` : `$(cloud) ${PROVIDERS[id].label}`,
    take: () => askForServer(id, host),
  }));
}
