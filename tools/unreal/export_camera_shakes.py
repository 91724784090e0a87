"""Writes camera shakes from Unreal's editor as JSON that `shudder import` reads.

UNTRIED: this follows Unreal's Python documentation, and has not been run in the editor.

Enable the Python Editor Script Plugin, select the shakes' Blueprints in the Content Browser, and
choose Tools > Execute Python Script. Each becomes NAME.json in the project's Saved/CameraShakes,
with every value, inherited ones too.
"""
import json
import os
import re
from typing import Any, Dict, List

import unreal

KEYS = """bSingleInstance RootShakePattern ChildPatterns Duration BlendInTime BlendOutTime
    LocationAmplitudeMultiplier LocationFrequencyMultiplier RotationAmplitudeMultiplier
    RotationFrequencyMultiplier X Y Z Pitch Yaw Roll FOV Amplitude Frequency InitialOffsetType
    OscillationDuration OscillationBlendInTime OscillationBlendOutTime RotOscillation
    LocOscillation FOVOscillation InitialOffset Waveform Anim AnimSequence""".split()

Exports = List[Dict[str, Any]]


def python_name(key: str) -> str:
    """FOVOscillation is fov_oscillation, and bSingleInstance is single_instance."""
    return "_".join(re.findall("FOV|[A-Z][a-z]*", key)).lower()


def properties_of(owner: Any, exports: Exports) -> Dict[str, Any]:
    found = {}
    for key in KEYS:
        try:
            value = owner.get_editor_property(python_name(key))
        except Exception:  # Unreal raises nothing narrower for a property that a class lacks.
            continue
        found[key] = to_json(value, exports)
    return found


def add_export(owner: Any, exports: Exports) -> int:
    index = len(exports)
    exports.append({"Type": owner.get_class().get_name(), "Name": owner.get_name()})
    exports[index]["Properties"] = properties_of(owner, exports)
    return index


def to_json(value: Any, exports: Exports) -> Any:
    if isinstance(value, unreal.EnumBase):
        return value.name
    if isinstance(value, unreal.StructBase):
        return properties_of(value, exports)
    if isinstance(value, unreal.Array):
        return [to_json(item, exports) for item in value]
    if isinstance(value, unreal.Object):
        return {"ObjectPath": f"{value.get_name()}.{add_export(value, exports)}"}
    return value


def main() -> None:
    folder = os.path.join(unreal.Paths.project_saved_dir(), "CameraShakes")
    os.makedirs(folder, exist_ok=True)
    written = set()
    for asset in unreal.EditorUtilityLibrary.get_selected_assets():
        shake = None
        if isinstance(asset, unreal.Blueprint):
            shake = unreal.get_default_object(asset.generated_class())
        if not isinstance(shake, unreal.CameraShakeBase):
            unreal.log_warning(f"{asset.get_name()} is not a camera shake")
            continue
        exports: Exports = [{"Type": "BlueprintGeneratedClass", "Name": asset.get_name() + "_C",
                             "SuperStruct": {"ObjectName": "Class'CameraShakeBase'"}}]
        add_export(shake, exports)
        name = asset.get_name()
        while name in written:  # Assets in different folders may share a name.
            name += "_"
        written.add(name)
        path = os.path.join(folder, name + ".json")
        with open(path, "w", encoding="utf-8") as file:
            json.dump(exports, file, indent=2)
        unreal.log(f"Wrote {path}")


if __name__ == "__main__":
    main()
