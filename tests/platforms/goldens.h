/* Written by tools/test --refresh-goldens: poses, views, readings, states, snapshots. */
/* clang-format off */
{"unreal", {0xd0c9c34c88774b6cu, 0x582e9e5997a36e80u, 0xfca44240de857d7au, 0xb70ddb0dfdc4e4f5u, 0xf4f14d0d3acd8982u}},
{"unity", {0x817008c053428d5fu, 0x3c86f6b388087b62u, 0xdec863f88bf7e592u, 0xfaeab639ec92d69du, 0x6cc15453af9191fcu}},
{"gltf", {0x9c06ae82b5eae737u, 0x5010bbb454a69010u, 0x997b886e7abdda2du, 0xb25a1ae116990a8du, 0x79b66f2b3b78da41u}},
{"blender", {0xa415954f0a814a69u, 0x11c66c547fb99168u, 0x5f3a6f3bca81882du, 0xbc65d051c276a5a4u, 0x3855086acaf53123u}},
{"2d", {0x679b0527c09f17c2u, 0x7349918d9e2fb080u, 0x164ea3251e303da3u, 0x934b45d72984ba44u, 0x38a5778f74fdb377u}},
{"crowd", {0x9bf29a6faf70bb51u, 0x267604695acd66e5u, 0xac44cc4528530735u, 0x8eb326e650d84dd9u, 0x7eea2f1bafff525au}},
{"library", {0x42056c2a186abf18u, 0x0c14325dfe1c7da1u, 0x2103885de38d18bbu, 0xda99b674172e4dc5u, 0xff5f75a2a23cb353u}},
{"recording", {0xe58fa4e1f1822750u, 0x66345e5711a18c60u, 0x404ddc395af4ef14u, 0x0c94016d8d24f53du, 0x53aec1187edfc7e1u}},
