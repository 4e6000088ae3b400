import * as vscode from 'vscode';
import { BureauError } from '../../core/errors';
import type { Models } from '../../core/ports';
import { createModels } from '../../models/ladder';
import { lineupOf } from '../../models/lineup';
import { chooseModel } from './choose';
import { editorHost } from './host';

export interface EditorModels extends Models {
  /** Shows the picker. Resolves to whether a model was chosen and answered. */
  choose(): Promise<boolean>;
  /** Resolves to whether there is a model, after offering some if there was none. */
  ensure(): Promise<boolean>;
}

const UNTRUSTED = 'Bureau uses no model in Restricted Mode. Trust this workspace first.';

export function createEditorModels(context: vscode.ExtensionContext): EditorModels {
  const host = editorHost(context);
  const lineup = lineupOf(host);

  async function choose(): Promise<boolean> {
    if (vscode.workspace.isTrusted) return chooseModel(context, host);
    void vscode.window.showWarningMessage(UNTRUSTED);
    return false;
  }

  return {
    ...createModels((role) => {
      if (!vscode.workspace.isTrusted) throw new BureauError('setup', UNTRUSTED);
      return lineup(role);
    }),
    choose,
    ensure: async () => host.settings().model !== '' || choose(),
  };
}
