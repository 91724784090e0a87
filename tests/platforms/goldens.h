/* Written by tools/test --refresh-goldens: poses, views, readings, states, snapshots. */
/* clang-format off */
{"unreal", {0x09bd92f0f7b8f529u, 0x293f0b9e4c101eeau, 0x67f23ed442bc27d7u, 0x0069c5f7e6daf982u, 0x7eed6333bc41021bu}},
{"unity", {0xe4b5403d7a764712u, 0xb65c95c0274ca4fau, 0x7ce68964cae9dcd0u, 0x574d11a2cb25b5ecu, 0x28b2a2d74be94537u}},
{"gltf", {0x0c1278df4e876ebau, 0xf43c6172d19ffb57u, 0xe6d64827b72e88a3u, 0x6181e021ee7d8074u, 0x2920ed0e004b8e52u}},
{"blender", {0xd6cbb31244350486u, 0x94e800359930564fu, 0xf4402a8b79e5d1dbu, 0xac14be338cbd405bu, 0x80df2d9d6562e991u}},
{"2d", {0x94ad2de989ab1a22u, 0x00cae26b188c0742u, 0x11665e596f8d757cu, 0x3a23d05439e6091cu, 0x54ccba319a0e0351u}},
{"crowd", {0x9bf29a6faf70bb51u, 0x267604695acd66e5u, 0xac44cc4528530735u, 0x8eb326e650d84dd9u, 0xf62e2a4ee0bffe3au}},
{"library", {0x3988d60858defe2eu, 0xcae0e9e76b2e48d6u, 0xf2c399e4a1f0392du, 0x31cd6916403340ccu, 0x24d581ebea743ff5u}},
{"recording", {0x31a5493ffb7046d7u, 0x6d0015ad30b57d68u, 0x404ddc395af4ef14u, 0xc0ba931261f82a8fu, 0x7f1c6814b1deebfcu}},
