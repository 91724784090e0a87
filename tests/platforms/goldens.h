/* Written by tools/test --refresh-goldens: poses, views, readings, states, snapshots. */
/* clang-format off */
{"unreal", {0x5447e5aa69870463u, 0x21810940a885a317u, 0x0aaebd3a73de5772u, 0xc3c7d241d8611e5fu, 0x21c4de44093fe609u}},
{"unity", {0x4a77f5d432c96c61u, 0x1d92f55946838e60u, 0x1ecf0783f5f28e94u, 0x01cba44496ad21d7u, 0xf316347ce2f0514fu}},
{"gltf", {0xd1e2c675173fd370u, 0x65abdd732edf1599u, 0xc1c26899675f5cc0u, 0x0a5f78476d007177u, 0xc76eea65da507d98u}},
{"blender", {0xdec0bc4c32576730u, 0x47430a086df34a48u, 0x27f4f7cbb69600e3u, 0x301b959f3f35ddc6u, 0x418f3e9daeb90808u}},
{"2d", {0xa514c88820b37430u, 0xd2d99930f09bd642u, 0x5dfed4b71dea38a3u, 0x68dcd415d960292du, 0x87ee603672deb5cfu}},
{"crowd", {0x5c44e18d780385e0u, 0x77f7359856f569a7u, 0xac44cc4528530735u, 0xee93b0e607d932f6u, 0x5208ff67e21a4b09u}},
{"library", {0xcb938e7a9c79ca69u, 0xadbeebd1b11eaca0u, 0xa080372e5ff270cbu, 0xff45ce32aad46c5cu, 0xd6609a006fec7ee1u}},
{"recording", {0xc9d31183014aadf0u, 0x098873bc91bedf79u, 0x404ddc395af4ef14u, 0xa337075a7e0740f6u, 0x57056b1ce0d7054du}},
