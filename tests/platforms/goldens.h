/* Written by tools/test --refresh-goldens: poses, views, readings, states, snapshots. */
/* clang-format off */
{"unreal", {0x406e29b79fb84b11u, 0xcb40bab2adef3a42u, 0x9198ac8d14c54968u, 0x5942fc9775f3ba95u, 0x288c681e545ab7c9u}},
{"unity", {0x2cc96c8881fead7fu, 0xb0f5869fc5e437cfu, 0x46bb9753e1949882u, 0x4e4f685f3ea8d72cu, 0x222cd5c2de195864u}},
{"gltf", {0x6e39aaf008512bb0u, 0xc654788d5bd01148u, 0x8871e086998a2803u, 0x615722d5043d7994u, 0x082278002669f63fu}},
{"blender", {0x68ee60922438b3b4u, 0xcc474e135af6d190u, 0x60fa75c421394edeu, 0x5b991561954cd0f0u, 0x1b95e45d0ccbda08u}},
{"2d", {0x7f4aa762492fe70bu, 0xd09d1463bb437f19u, 0x8faec6cc066f3db5u, 0x5f1ef67d146d6073u, 0x1cb0a71695c9e886u}},
{"crowd", {0x5c44e18d780385e0u, 0x77f7359856f569a7u, 0xac44cc4528530735u, 0x3902b609027fd89du, 0x23a03f4b526290b9u}},
{"library", {0xcb938e7a9c79ca69u, 0xadbeebd1b11eaca0u, 0xa080372e5ff270cbu, 0x3546dcbb81a84adfu, 0x0e6d0b4d2330492du}},
{"recording", {0xb4c025fe51fb8e00u, 0x6d167305ced62081u, 0x404ddc395af4ef14u, 0x343b38244002c9b7u, 0x44f13b4f0eb238bfu}},
