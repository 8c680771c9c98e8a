// Replacing native AI: it turns round every second.
void main()
{
    void self = getlocalvar("self");
    int right = !getentityproperty(self, "direction");

    changeentityproperty(self, "direction", right);
    changeentityproperty(self, "xdir", right ? 0.4 : -0.4);
    changeentityproperty(self, "nextthink", openborvariant("elapsed_time") + 200);
}
