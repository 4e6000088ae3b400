// Layers that do not know the editor translate through `@vscode/l10n`, which is given VS Code's own
// bundle here. Import this first: other modules translate their constants as they load.
import { setEnvironmentData } from 'node:worker_threads';
import { config } from '@vscode/l10n';
import * as vscode from 'vscode';

const contents = vscode.l10n.bundle ?? {};
config({ contents });
setEnvironmentData('bureau.translations', contents);
