/* Written by tools/test --refresh-goldens: poses, views, readings, states, snapshots. */
/* clang-format off */
{"unreal", {0x7cb22e93bc7acc92u, 0xd107a83570a1e001u, 0x78748fcb541a5d51u, 0xe512c14e8e532883u, 0x2d67c024613db079u}},
{"unity", {0x8d719708c5d9ce78u, 0xda5a5195ff018bdau, 0x3c48c3b30367fd92u, 0xe99c35038c4507e7u, 0xe832c0233e074cf6u}},
{"gltf", {0x42aa39e8ae2e513eu, 0x18fd3aad78f3e03bu, 0x332716750e42a263u, 0x30cbeb07d4bc42a1u, 0x2137dbd18fbc53e2u}},
{"blender", {0xfc8e33cefe2779ddu, 0xfeb463aae4a725c5u, 0x2e148ab3468b0d9au, 0x25cf8b522b7d6c97u, 0xd62482b880f534dfu}},
{"2d", {0xcac31b643d0ab3ceu, 0x7980230d008c3aa7u, 0x76101c3a921f6cd3u, 0xa336df470b533be0u, 0x6ccefbbef7395f9au}},
{"crowd", {0x1d3c4dfe719814dfu, 0x4b03787faebf6866u, 0x60814320b9873539u, 0xfa0b7670039b727bu, 0x5450f7a2c69c4f5eu}},
{"library", {0xe37d87b8a20bc15fu, 0xfad56e6457c83e1bu, 0x979d67c409ce03b0u, 0xbf6d715209848143u, 0x6c4de4aa9e607bbcu}},
{"recording", {0x870227ae9a9f2757u, 0x7835d51a14e1dabeu, 0x404ddc395af4ef14u, 0xf2bfddc758ac711bu, 0xc15af1c353a1ce8au}},
