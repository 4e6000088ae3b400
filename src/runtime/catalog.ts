import { readdir, readFile } from 'node:fs/promises';
import { join, parse } from 'node:path';
import { Role, Team } from '../core/team';
import { normalize } from '../text/span';

export interface Catalog {
  teams: Team[];
  roles: Role[];
}

/** Reads the teams and roles in a folder. Each is named after its file. */
export async function loadCatalog(folder: string): Promise<Catalog> {
  const { parse: parseYaml } = await import('yaml');
  const read = async (kind: string): Promise<{ name: string; text: string }[]> => {
    const files = (await readdir(join(folder, kind))).sort();
    const texts = await Promise.all(
      files.map((file) => readFile(join(folder, kind, file), 'utf8')),
    );
    return files.map((file, index) => ({ name: parse(file).name, text: normalize(texts[index]!) }));
  };

  const teams = (await read('teams')).map(({ name, text }) =>
    Team.parse({ ...parseYaml(text), name }),
  );
  const roles = (await read('roles')).map(({ name, text }) => {
    const [, front = '', body = ''] = /^---\n(.*?)\n---\n(.*)/s.exec(text) ?? [];
    return Role.parse({ ...parseYaml(front), name, instructions: body.trim() });
  });
  return { teams, roles };
}
