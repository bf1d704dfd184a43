// What the site's build lets a script import besides code: a style sheet, and a file as its text.

declare module "*.css";

declare module "*.glsl" {
  const text: string;
  export default text;
}

declare module "*.vert" {
  const text: string;
  export default text;
}

declare module "*.geom" {
  const text: string;
  export default text;
}

declare module "*.frag" {
  const text: string;
  export default text;
}

declare module "*.shader_test" {
  const text: string;
  export default text;
}

declare module "*.txt" {
  const text: string;
  export default text;
}
