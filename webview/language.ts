import { config } from '@vscode/l10n';

config({ contents: document.getElementById('translation')!.textContent });

export const LANGUAGE = document.documentElement.lang;
