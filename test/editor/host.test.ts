import { join } from 'node:path';
import { testInHost } from './harness/host';

const suites = (...names: string[]) => names.map((name) => join(__dirname, 'host', `${name}.ts`));

describe('inside the extension host', () => {
  it('passes in a workspace with two roots', () =>
    testInHost(
      suites(
        'activation',
        'applying',
        'rebasing',
        'deciding',
        'typing',
        'proofreading',
        'reviewing',
        'tickets',
        'guides',
      ),
      {
        roots: ['first', 'second'],
      },
    ));

  it('passes in a window with no folder', () => testInHost(suites('folderless'), { roots: [] }));
});
