import django.db.models.deletion
from django.apps.registry import Apps
from django.db import migrations, models
from django.db.models import OuterRef, Q, Subquery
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


def find_askers(apps: Apps, _: object) -> None:
    """A request held only the name of whoever made it."""
    members = apps.get_model("campaigns", "Member").objects.exclude(role="gm")
    named = members.filter(campaign=OuterRef("campaign"), name=OuterRef("asked_by"))
    asked = apps.get_model("shipyard", "ShipDesign").objects.exclude(Q(asked_by=""))
    likeliest = Subquery(named.order_by("removed", "pk").values("pk")[:1])
    asked.update(asker=Coalesce(likeliest, "author", output_field=models.BigIntegerField()))


class Migration(migrations.Migration):
    dependencies = [
        ("campaigns", "0001_initial"),
        ("shipyard", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="shipdesign",
            name="asker",
            field=models.ForeignKey(
                editable=False,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="campaigns.member",
            ),
        ),
        migrations.AddField(
            model_name="shipdesign",
            name="declined",
            field=models.BooleanField(default=False, editable=False),
        ),
        migrations.RunPython(find_askers, migrations.RunPython.noop),
        migrations.RemoveField(model_name="shipdesign", name="asked_by"),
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
