// The notebook that `phibook report` builds around one shader.

import type { CompileOptions } from "../../lib/pipeline/index.ts";
import { PHASE_NAMES } from "../../lib/to-ssa/phase-result.ts";

/** `name` must be on one line. Neither it nor the shader is ever read as Markdown or as code. */
export function reportNotebook(name: string, shader: string, options: CompileOptions): string {
  const longestRun = (shader.match(/`+/g) ?? []).reduce(
    (most, run) => Math.max(most, run.length),
    2,
  );
  const fence = "`".repeat(longestRun + 1);
  const phases = PHASE_NAMES.map(
    (phase, index) => `~~~source file=lib/to-ssa/${index + 1}-${phase}.ts folded\n~~~`,
  );
  return `---
title: "${name}"
summary: One shader on its way into SSA form. The compiler is in this file, so you can change the shader.
---

~~~ts
import {
  codePane, count, createLink, dominatorPane, flowPane, listing, pipelineView, programPane,
  sourcePane, stacksPane, stepper, valid, withPhis,
} from "phibook/widgets";

const { passes, ...options } = ${JSON.stringify(options)};
const program = await valid(shaderInput, shader, options);
~~~

${fence}glsl name=shader label="Shader" wide
${shader.replace(/\n$/, "")}
${fence}

## Before and after

~~~ts
const converted = await compiler.convert(program, options);
~~~

In SSA form each name is assigned once, and a *phi* chooses between names where two paths meet. This
shader gets \${count(converted.phis, "phi")}. Point at a line or a name to find it in the other listings.

~~~ts wide height=526 narrow-height=1598 id=forms
const shared = { link: createLink(), fixed: true };
display(html\`<div class="panes">
  \${listing(converted.source, { ...shared, title: "Source", source: true })}
  \${listing(converted.tree, { ...shared, title: "Tree IR" })}
  \${listing(withPhis(converted.ssa), { ...shared, title: "SSA form" })}
</div>\`);
~~~

## Step by step

The conversion has eight phases. Each step says why it is taken, and shows the line of the compiler that takes it.

~~~ts wide height=805 narrow-height=1400 id=steps
stepper(await compiler.walkthrough(program, options), {
  name: "steps",
  panes: [programPane, flowPane, codePane],
  more: [sourcePane, stacksPane, dominatorPane],
  rows: 22,
})
~~~

## The passes

${options.passes?.length ? "These are the passes that were asked for." : "This is what `-O` would do."} Switch one off to see what it was for.

~~~ts wide height=534 narrow-height=954 id=passes
await pipelineView(compiler, program, { name: "passes", options, passes: passes?.length ? passes : undefined })
~~~

## The code of the phases

${phases.join("\n\n")}
`;
}
