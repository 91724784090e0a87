/* Written by tools/test --refresh-goldens: poses, views, readings, states, snapshots. */
/* clang-format off */
{"unreal", {0x32b13e6cb6bf5d44u, 0x86292ada7f057f2fu, 0xa94d025fd00cf889u, 0x507ca89df64e176cu, 0xfb44afba4dc4949cu}},
{"unity", {0x343db3e6f8e71fbeu, 0x373326b0a5a81f3cu, 0xa952aac4fea5ea16u, 0x9bceb751484bf971u, 0x69e5f69e026f6c64u}},
{"gltf", {0x72098b672b93d77bu, 0xf3b2490a9e43e84au, 0x3612911a97f3560eu, 0x4e7962913c04a680u, 0x9b0077d41a64ceadu}},
{"blender", {0x3b6c3bec0d923c9eu, 0x96a888792b496bd6u, 0x3fa9d66120c14b55u, 0xf84439c3356fa37du, 0xa0fb2ade6a008a5bu}},
{"2d", {0xc4e521c36cb317deu, 0x74e477facca0776cu, 0x4b9d59c0334e4e88u, 0xf72699df69ee4f9eu, 0x50a4dc0a492b7a28u}},
{"crowd", {0x5c44e18d780385e0u, 0x77f7359856f569a7u, 0xac44cc4528530735u, 0x3902b609027fd89du, 0x23a03f4b526290b9u}},
{"library", {0xcb938e7a9c79ca69u, 0xadbeebd1b11eaca0u, 0xa080372e5ff270cbu, 0x87638e796ddd64e1u, 0xef3d3df58564988cu}},
{"recording", {0xe477e66f2f1cb702u, 0x58324c2be811fa60u, 0x84a3a2b7529b283du, 0x30c49732b41c5e99u, 0x1d3dd6a26b97f7b7u}},
