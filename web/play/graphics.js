/**
 * Whether the browser draws with no graphics card, as in many virtual machines. The page then does without shadows and
 * smooth edges, which would leave it a few frames a second.
 */
export const IS_SOFTWARE = /swiftshader|llvmpipe|software|basic render/i.test(rendererName());

function rendererName() {
  const gl = document.createElement("canvas").getContext("webgl2");
  const name = gl?.getParameter(gl.getExtension("WEBGL_debug_renderer_info")?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER);
  gl?.getExtension("WEBGL_lose_context")?.loseContext();
  return String(name);
}
