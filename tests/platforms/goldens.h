/* Written by tools/test --refresh-goldens: poses, views, readings, states, snapshots. */
/* clang-format off */
{"unreal", {0x32b13e6cb6bf5d44u, 0x86292ada7f057f2fu, 0xfa92ceb97a9e2c1fu, 0x4a94cdf9d6922fc4u, 0x7d51069491ab59a8u}},
{"unity", {0x343db3e6f8e71fbeu, 0x373326b0a5a81f3cu, 0x6bca02584363e436u, 0x2109d0670fb237e9u, 0x02d85b4c5b80cf96u}},
{"gltf", {0x72098b672b93d77bu, 0xf3b2490a9e43e84au, 0x06110c5afd2c6356u, 0x44b19b991e8cdd85u, 0x4de4eadf9508c8e7u}},
{"blender", {0x3b6c3bec0d923c9eu, 0x96a888792b496bd6u, 0xa2bdee60027e50b3u, 0x68c8afafb4463a28u, 0x2d427be6aa49bb00u}},
{"2d", {0xc4e521c36cb317deu, 0x74e477facca0776cu, 0x73fb1a81ba4900a5u, 0xade063880b2dc3bcu, 0x817b6649c102c943u}},
{"crowd", {0x5c44e18d780385e0u, 0x77f7359856f569a7u, 0xac44cc4528530735u, 0x3902b609027fd89du, 0x23a03f4b526290b9u}},
{"library", {0xcb938e7a9c79ca69u, 0xadbeebd1b11eaca0u, 0xa080372e5ff270cbu, 0x3546dcbb81a84adfu, 0x0e6d0b4d2330492du}},
{"recording", {0xe477e66f2f1cb702u, 0x58324c2be811fa60u, 0x84a3a2b7529b283du, 0x6cf2ec694e36bf96u, 0x4793b9e6b0c899afu}},
