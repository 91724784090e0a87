/* Written by tools/test --refresh-goldens: poses, views, readings, states, snapshots. */
/* clang-format off */
{"unreal", {0xc78d27b60fc52412u, 0xa703eac6bb04b035u, 0x2f274a1a681ed0a6u, 0x038628cd61d58988u, 0xb6a1f63c09d83b60u}},
{"unity", {0xe90f3899b38e48e8u, 0x06d9623ea2b1f1e0u, 0x012590fa18e1a92eu, 0xcb424be363743e88u, 0x048086597887d559u}},
{"gltf", {0x713da2faabb290b6u, 0x66b12f0266c97a77u, 0x0e7cc4c0f39020ecu, 0xc2e2e5c9287ec814u, 0xd4e6e91821cb04bcu}},
{"blender", {0x5d206af3cc30a5a8u, 0x267288126c600a14u, 0xc22c59c9c7bfec9au, 0x14adb733e0ef4d30u, 0x23b88ba5c91fd235u}},
{"2d", {0x61aa83f4c71501c3u, 0xee386c60981ba299u, 0x5f9fe1ea132417b8u, 0x04ac45c8c99e542au, 0xd1f22510d9b47d4du}},
{"crowd", {0x5c44e18d780385e0u, 0x77f7359856f569a7u, 0xac44cc4528530735u, 0x3902b609027fd89du, 0x23a03f4b526290b9u}},
{"library", {0xcb938e7a9c79ca69u, 0xadbeebd1b11eaca0u, 0xa080372e5ff270cbu, 0x3546dcbb81a84adfu, 0x0e6d0b4d2330492du}},
{"recording", {0x1b3a6530199e60cfu, 0xda80bbd64da264b6u, 0x404ddc395af4ef14u, 0x52f1250573832d8bu, 0x52b110a12914a724u}},
