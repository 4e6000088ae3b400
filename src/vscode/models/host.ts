import { t } from '@vscode/l10n';
import type * as vscode from 'vscode';
import { BuiltinBackend } from '../../models/builtin/backend';
import { weightsOf } from '../../models/builtin/catalog';
import { ENGINE } from '../../models/builtin/presence';
import type { Host } from '../../models/lineup';
import { type Fetch, isLocal, patientFetch } from '../../models/network';
import { editorBackend } from './lm';
import { keyName, readSettings } from './settings';

export function editorHost(context: vscode.ExtensionContext): Host {
  // The editor's own fetch follows its proxy settings and certificates, but is too impatient for a
  // local model, which needs neither.
  const direct = patientFetch({});
  const fetch: Fetch = (url, init) => (isLocal(url) ? direct : globalThis.fetch)(url, init);
  return {
    settings: readSettings,
    key: async (origin) => context.secrets.get(keyName(origin)),
    fetch,
    schemes: {
      vscode: editorBackend,
      builtin: (variant, window) =>
        new BuiltinBackend({
          weights: weightsOf(variant, process.env),
          engine: ENGINE,
          fetch,
          window,
        }),
    },
    advice: t`Run "Bureau: Choose Model".`,
  };
}
