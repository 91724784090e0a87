/* Written by tools/test --refresh-goldens: poses, views, readings, states, snapshots. */
/* clang-format off */
{"unreal", {0xaf1b1c2df1275482u, 0x23d1e537b18b8b59u, 0x7476da84f983709au, 0x3a05d15b7c09a6efu, 0x96f9f8e6343b8135u}},
{"unity", {0x8ea1c724fa029babu, 0x3942319e60f7f7cdu, 0xca81b9be813a8c43u, 0xed0a2ed45f367e85u, 0xf0fa0e45058e5568u}},
{"gltf", {0x98aee6422cd35e0fu, 0x18ed9c9ea4ca8e38u, 0xd2753de10b838f52u, 0xa587007c7f47895cu, 0xca875fd61eadbad2u}},
{"blender", {0x4db3ef67b85d4d5fu, 0x5a8d00b504e5b694u, 0x3fdf16a993f0f65cu, 0x666e675e35b1af7cu, 0x8babaeb38b76a4deu}},
{"2d", {0x53b254b0d4e04a5eu, 0xe4bc99315bcf76bau, 0x5764fe90fc67dee4u, 0x5f79beff9b21aa6fu, 0x80dec2ad237300d8u}},
{"crowd", {0x5c44e18d780385e0u, 0x77f7359856f569a7u, 0xac44cc4528530735u, 0x3902b609027fd89du, 0x23a03f4b526290b9u}},
{"library", {0xcb938e7a9c79ca69u, 0xadbeebd1b11eaca0u, 0xa080372e5ff270cbu, 0x87638e796ddd64e1u, 0xef3d3df58564988cu}},
{"recording", {0xc4efb9fb26a4a824u, 0x029a590eb74c6ba4u, 0x84a3a2b7529b283du, 0x8f4a979f1b69a1a0u, 0x8b9fc6b9ba888111u}},
