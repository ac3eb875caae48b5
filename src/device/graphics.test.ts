import { afterEach, expect, test, vi } from "vitest";
import { probeGraphics, suitsTraining } from "./graphics";

afterEach(() => vi.unstubAllGlobals());

test.each([
  ["ANGLE (Apple, ANGLE Metal Renderer: Apple M2, Unspecified Version)", true, true],
  ["ANGLE (Intel, Intel(R) UHD Graphics 620 Direct3D11 vs_5_0 ps_5_0, D3D11)", true, true],
  ["Apple GPU", false, false],
  [
    "ANGLE (Google, Vulkan 1.3.0 (SwiftShader Device (Subzero) (0x0000C0DE)), SwiftShader driver)",
    true,
    false,
  ],
  ["llvmpipe (LLVM 15.0.6, 256 bits)", true, false],
  ["ANGLE (Microsoft, Microsoft Basic Render Driver Direct3D11 vs_5_0 ps_5_0, D3D11)", true, false],
  [null, false, false],
])("%s with 32-bit textures %s is trained on by default: %s", (renderer, hasFloat32, suits) => {
  const gl = renderer && {
    getParameter: () => renderer,
    getExtension: (name) => (name === "EXT_color_buffer_float" && hasFloat32 ? {} : null),
  };
  vi.stubGlobal(
    "OffscreenCanvas",
    class {
      getContext = () => gl;
    },
  );
  expect(suitsTraining(probeGraphics())).toBe(suits);
});
