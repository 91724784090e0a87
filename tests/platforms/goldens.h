/* Written by tools/test --refresh-goldens: poses, views, readings, states, snapshots. */
/* clang-format off */
{"unreal", {0x32b13e6cb6bf5d44u, 0x86292ada7f057f2fu, 0xfa92ceb97a9e2c1fu, 0x507ca89df64e176cu, 0x354caaac78251da8u}},
{"unity", {0x343db3e6f8e71fbeu, 0x373326b0a5a81f3cu, 0x6bca02584363e436u, 0x9bceb751484bf971u, 0x09da12b18f3d85ecu}},
{"gltf", {0x72098b672b93d77bu, 0xf3b2490a9e43e84au, 0x06110c5afd2c6356u, 0x4e7962913c04a680u, 0xf163fbc834bbf119u}},
{"blender", {0x3b6c3bec0d923c9eu, 0x96a888792b496bd6u, 0xa2bdee60027e50b3u, 0xf84439c3356fa37du, 0x51188967af40c41bu}},
{"2d", {0xc4e521c36cb317deu, 0x74e477facca0776cu, 0x73fb1a81ba4900a5u, 0xf72699df69ee4f9eu, 0x8e0c0837da2cf02bu}},
{"crowd", {0x5c44e18d780385e0u, 0x77f7359856f569a7u, 0xac44cc4528530735u, 0x3902b609027fd89du, 0x23a03f4b526290b9u}},
{"library", {0xcb938e7a9c79ca69u, 0xadbeebd1b11eaca0u, 0xa080372e5ff270cbu, 0xd50ea04286478823u, 0xcc3f8325adfa5b33u}},
{"recording", {0xe477e66f2f1cb702u, 0x58324c2be811fa60u, 0x84a3a2b7529b283du, 0x30c49732b41c5e99u, 0xc44fb36b6b9f98f0u}},
