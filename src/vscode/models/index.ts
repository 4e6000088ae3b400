import type * as vscode from 'vscode';
import type { Models } from '../../core/ports';
import { createModels } from '../../models/ladder';
import { lineupOf } from '../../models/lineup';
import type { Buttons } from '../notify';
import { requireTrust } from '../runtimes';
import { chooseModel } from './choose';
import { editorHost } from './host';

export interface EditorModels extends Models {
  /** Shows the picker. Resolves to whether a model was chosen and answered, and then offers `next`. */
  choose(next?: Buttons): Promise<boolean>;
  /** Resolves to whether there is a model, after offering some if there was none. */
  ensure(): Promise<boolean>;
}

export function createEditorModels(context: vscode.ExtensionContext): EditorModels {
  const host = editorHost(context);
  const lineup = lineupOf(host);

  async function choose(next: Buttons = {}): Promise<boolean> {
    requireTrust();
    return chooseModel(context, host, next);
  }

  return {
    ...createModels((role) => {
      requireTrust();
      return lineup(role);
    }),
    choose,
    ensure: async () => host.settings().model !== '' || choose(),
  };
}
