import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models
from django.db.models import OuterRef, Subquery
from django.db.models.functions import Coalesce


def add_results(apps: Apps, _: object) -> None:
    """Each step led to the next of its stack, and the last to the design as it stands."""
    snapshots = apps.get_model("shipyard", "Snapshot").objects
    draft = apps.get_model("shipyard", "ShipDesign").objects.filter(pk=OuterRef("of"))
    later = snapshots.filter(
        of=OuterRef("of"), undone=OuterRef("undone"), revision__gt=OuterRef("revision")
    ).order_by("revision")
    snapshots.update(
        result=Coalesce(Subquery(later.values("design")[:1]), Subquery(draft.values("design")))
    )


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0001_initial"),
        ("shipyard", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="shipdesign",
            name="declined_for",
            field=models.CharField(blank=True, editable=False, max_length=80),
        ),
        migrations.AddField(
            model_name="snapshot",
            name="author",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="campaigns.member",
            ),
        ),
        migrations.AddField(
            model_name="snapshot",
            name="result",
            field=models.TextField(default="", editable=False),
            preserve_default=False,
        ),
        migrations.RunPython(add_results, migrations.RunPython.noop),
    ]
