// Writes the manual to `manual` and the API reference to `api`, in the folder that is given. Run it from the project's root.
import { execSync } from 'node:child_process';
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join, posix } from 'node:path';
import { Application, Comment, Converter, KindRouter, ReflectionFlag, ReflectionKind, TSConfigReader } from 'typedoc';
import { load as documentMissingExports } from 'typedoc-plugin-missing-exports';
import { labelCells, linkToReference } from './html.js';
import { addSearchBox, writeSearchIndex } from './search.js';

const { name, exports } = JSON.parse(readFileSync('package.json', 'utf8'));
const site = process.argv[2];

/** The pages of the manual, in the order in which its first page links to them. */
const guides = readFileSync('docs/index.md', 'utf8').match(/(?<=\]\()[\w./-]+\.md/g);
const entryPoints = Object.values(exports).flatMap(({ types }) => types ?? []);

/** Puts all pages in one folder, so that addresses are short and the menu's relative links hold on each. */
class FlatRouter extends KindRouter {
  getIdealBaseName(reflection) {
    return reflection.frontmatter?.slug ?? reflection.name.replaceAll('/', '-');
  }
}

/** Names each page by its heading, and keeps its file's name for its address. */
function nameByHeading(_, page) {
  page.frontmatter.slug = basename(page.name);
  page.name = page.content[0].text.match(/^# (.+)/)[1];
}

function nameAsImported({ project }) {
  for (const entry of project.children) entry.name = entry.name === 'index' ? name : `${name}/${entry.name}`;
}

/** To a user, a getter and its setter are one property, so that is how they are shown. */
function showAccessorsAsProperties({ project }) {
  for (const accessor of project.getReflectionsByKind(ReflectionKind.Accessor)) {
    const { getSignature: getter, setSignature: setter } = accessor;
    Object.assign(accessor, { kind: ReflectionKind.Property, type: getter.type, comment: getter.comment });
    accessor.setFlag(ReflectionFlag.Readonly, !setter);
    for (const signature of setter ? [getter, setter] : [getter]) project.removeReflection(signature);
    // One that is inherited is taken for a missing export too.
    if (accessor.parent.kindOf(ReflectionKind.Module)) project.removeReflection(accessor);
  }
}

/** Nobody can call the constructor of an abstract class, and its inherited comment links to three's own reference. */
function dropAbstractConstructors({ project }) {
  for (const each of project.getReflectionsByKind(ReflectionKind.Constructor))
    if (each.parent.flags.isAbstract) project.removeReflection(each);
}

/** An option is described once, on `XOptions`. The live property of `X` or `XProperties` takes that comment. */
function describeLiveOptions({ project }) {
  const types = project.getReflectionsByKind(ReflectionKind.ClassOrInterface);
  for (const type of types) {
    const options = types.filter((other) => other.name === `${type.name.replace(/Properties$/, '')}Options`);
    for (const property of type.getChildrenByKind(ReflectionKind.Property))
      for (const each of options) property.comment ??= each.getChildByName([property.name])?.comment?.clone();
  }
}

/** The fields of a type that is written in place, as `{ index: number }` is. Their owner's comment covers them. */
function excuseInlineFields({ project }) {
  for (const type of project.getReflectionsByKind(ReflectionKind.TypeLiteral)) {
    for (const field of type.children ?? []) field.comment ??= new Comment([{ kind: 'text', text: ' ' }]);
  }
}

function warnOfMissingDefaults({ project, logger }) {
  for (const type of project.getReflectionsByKind(ReflectionKind.Interface)) {
    if (!type.name.endsWith('Options')) continue;
    for (const option of type.children ?? []) {
      const saysDefault = option.comment?.summary.some(({ text }) => /default/i.test(text));
      if (option.flags.isOptional && !saysDefault) logger.warn(`${option.getFullName()} does not give its default`);
    }
  }
}

async function build(folder, options, prepare) {
  const app = await Application.bootstrapWithPlugins(
    {
      name,
      router: 'flat',
      customCss: 'site/style.css',
      favicon: 'demo/shared/icon.svg',
      navigationLinks: {
        'Studio and examples': '../index.html',
        Manual: '../manual/index.html',
        API: '../api/index.html',
      },
      hideGenerator: true,
      githubPages: false,
      disableSources: true,
      includeHierarchySummary: false,
      visibilityFilters: {},
      highlightLanguages: ['js', 'jsx', 'ts', 'json', 'sh', 'html'],
      logLevel: 'Warn',
      ...options,
    },
    [new TSConfigReader()],
  );
  app.renderer.defineRouter('flat', FlatRouter);
  prepare(app);
  const project = await app.convert();
  if (project) {
    app.validate(project);
    await app.generateDocs(project, join(site, folder));
  }
  if (app.logger.hasErrors()) process.exit(1);
}

await build(
  'manual',
  {
    entryPoints: [],
    readme: 'docs/index.md',
    projectDocuments: [...new Set(guides)].map((guide) => posix.join('docs', guide)),
    sortEntryPoints: false,
    sort: ['documents-first'],
    headings: { readme: false, document: false },
  },
  ({ converter }) => converter.on(Converter.EVENT_CREATE_DOCUMENT, nameByHeading),
);

// The reference is made from the declarations that are published, which leave out all that is internal.
execSync('npx tsc -p src --noCheck', { stdio: 'inherit' });
await build(
  'api',
  {
    entryPoints,
    tsconfig: 'site/tsconfig.api.json',
    // `npm run types` checks them, with the project's own compiler.
    skipErrorChecking: true,
    readme: 'site/api.md',
    headings: { readme: false },
    // Types that signatures mention get a page, though they cannot be imported.
    plugin: [documentMissingExports],
    internalModule: 'unexported',
    excludeExternals: true,
    navigation: { includeFolders: false },
    validation: { notDocumented: true },
  },
  ({ converter }) => {
    converter.on(Converter.EVENT_RESOLVE_BEGIN, nameAsImported);
    converter.on(Converter.EVENT_RESOLVE_BEGIN, showAccessorsAsProperties);
    converter.on(Converter.EVENT_RESOLVE_BEGIN, dropAbstractConstructors);
    converter.on(Converter.EVENT_RESOLVE_END, describeLiveOptions);
    converter.on(Converter.EVENT_END, warnOfMissingDefaults);
    converter.on(Converter.EVENT_END, excuseInlineFields);
  },
);

const pages = new Map();
for (const folder of ['manual', 'api']) {
  for (const file of readdirSync(join(site, folder)).filter((file) => file.endsWith('.html')))
    pages.set(`${folder}/${file}`, readFileSync(join(site, folder, file), 'utf8'));
}
await writeSearchIndex(site, pages);
for (const [page, html] of pages) {
  const linked = page.startsWith('manual/') ? linkToReference(html, pages) : html;
  writeFileSync(join(site, page), addSearchBox(labelCells(linked)));
}
