// Puts the samples of docs/api into the reference. A file's title names an entry point, and each heading names calls.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Comment, CommentTag, MinimalSourceFile, ReflectionKind } from 'typedoc';
import { root, ScriptError } from '../shell.mjs';

const FOLDER = join(root, 'docs/api');

/**
 * @param {import('typedoc').Reflection | undefined} entryPoint
 * @param {string} call such as `init` or `Match.addPlayer`
 */
function find(entryPoint, call) {
  let found = entryPoint;
  for (const name of call.split('.')) {
    found = found?.children?.find((child) => child.name === name && !child.kindOf(ReflectionKind.TypeAlias));
    if (found?.isReference()) found = found.getTargetReflectionDeep();
  }
  return found?.signatures?.[0] ?? found?.getSignature ?? found;
}

/**
 * @param {import('typedoc').Application} app
 * @param {import('typedoc').ProjectReflection} project
 */
export function addExamples(app, project) {
  for (const name of readdirSync(FOLDER)) {
    const path = join(FOLDER, name);
    const [head, ...sections] = readFileSync(path, 'utf8').split(/^## /m);
    const entryName = /^# (\S+)/.exec(head)?.[1];
    const entryPoint = project.children.find((child) => child.name === entryName);
    for (const section of sections) {
      const [heading, ...body] = section.split('\n');
      const file = new MinimalSourceFile(body.join('\n'), path.replaceAll('\\', '/'));
      const { content } = app.converter.parseRawComment(file, project.files);
      for (const call of heading.trim().split(', ')) {
        const target = find(entryPoint, call);
        if (!target) throw new ScriptError(`docs/api/${name} has an example for ${call}, which ${entryName} lacks`);
        target.comment ??= new Comment();
        target.comment.blockTags.push(new CommentTag('@example', content));
      }
    }
  }
}
